// Shows on the diagram what the latest step moved: an outline where each thing was, and an arrow
// from there to where it is.
import { element } from "./dom.js";

const MOST_OUTLINES = 5;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * A curve from one element to another that keeps clear of their neighbours where it can.
 * @param {Element} start
 * @param {Element} end
 * @param {DOMRect} origin
 */
function curveBetween(start, end, origin) {
  const gap = 4;
  const [from, to] = [start, end].map((each) => each.getBoundingClientRect());
  const [fromSpot, toSpot] = [start, end].map((each) =>
    (each.closest(".spot") ?? each).getBoundingClientRect(),
  );
  /** @type {(...points: number[][]) => string} */
  const curve = (...points) => {
    const [first, ...rest] = points.map(([x, y]) => `${x - origin.x},${y - origin.y}`);
    return `M${first} C${rest.join(" ")}`;
  };
  const [y1, y2] = [from, to].map((box) => box.y + box.height / 2);
  const [x1, x2] = [from, to].map((box) => box.x + box.width / 2);

  const isRight = toSpot.left > fromSpot.right;
  if (isRight || toSpot.right < fromSpot.left) {
    const [leave, arrive] = isRight
      ? [fromSpot.right - 3 * gap, to.left - gap]
      : [fromSpot.left, to.right + gap];
    const bend = (leave + arrive) / 2;
    if (isRight && y2 < y1 - to.height) {
      return curve(
        [leave, y1],
        [bend, y1 - to.height],
        [x2, y1 - to.height],
        [x2, to.bottom + gap],
      );
    }
    return curve([leave, y1], [bend, y1], [bend, y2], [arrive, y2]);
  }
  if (Math.abs(x1 - x2) < 2 * from.width) {
    const side = Math.max(from.right, to.right) + 26 + Math.abs(y1 - y2) / 3;
    return curve([from.right, y1], [side, y1], [side, y2], [to.right + gap, y2]);
  }
  const [leave, arrive] = y2 < y1 ? [from.top, to.bottom + gap] : [from.bottom, to.top - gap];
  const bend = (leave + arrive) / 2;
  return curve([x1, leave], [x1, bend], [x2, bend], [x2, arrive]);
}

/**
 * Outlines things that went the same way in the spot that they left, and returns the two ends of
 * their arrow.
 * @param {HTMLElement} drawing
 * @param {import("./state.js").Move[]} moves
 * @param {import("./folds.js").Folds} folds
 * @returns {[Element, Element][]}
 */
function outline(drawing, moves, folds) {
  const { from, to } = moves[0];
  const names = new Set(moves.map(({ name }) => name));
  const chips = [...drawing.querySelectorAll("[data-name]")].filter((chip) =>
    names.has(chip.getAttribute("data-name") ?? ""),
  );
  for (const chip of chips) chip.classList.add("moved");
  const source = drawing.querySelector(`[data-spot="${from}"], [data-also-spot="${from}"]`);
  const target = chips.at(0) ?? drawing.querySelector(`[data-spot="${to}"]`);
  if (source === null || source.contains(target)) return [];

  const ghosts = moves
    .slice(0, folds.lengthOf("outlines", MOST_OUTLINES))
    .map(({ name }) => element("span", name[0].toLowerCase(), name));
  const unseen = moves.length - ghosts.length;
  ghosts.push(...folds.buttons("outlines", unseen, moves.length > MOST_OUTLINES, `+${unseen}`));
  for (const ghost of ghosts) ghost.classList.add("ghost");
  const front = from.startsWith("Moving") ? null : source.querySelector(":scope > :not(.ghost)");
  for (const ghost of ghosts) source.insertBefore(ghost, front);
  return target === null ? [] : [[source.querySelector(".ghost") ?? source, target]];
}

/**
 * @param {HTMLElement} drawing
 * @param {import("./state.js").Move[]} moves
 * @param {import("./folds.js").Folds} folds
 */
export function drawMoves(drawing, moves, folds) {
  /** @type {Record<string, import("./state.js").Move[]>} */
  const routes = {};
  for (const move of moves) (routes[`${move.from} to ${move.to}`] ??= []).push(move);
  const ends = Object.values(routes).flatMap((route) => outline(drawing, route, folds));

  const origin = drawing.getBoundingClientRect();
  const arrows = ends.map(([from, to]) =>
    shape("path", {
      d: curveBetween(from, to, origin),
      "marker-end": "url(#head)",
    }),
  );
  const head = shape(
    "marker",
    { id: "head", refX: "3.5", refY: "2", markerWidth: "4", markerHeight: "4", orient: "auto" },
    shape("path", { d: "M0,0 L4,2 L0,4 Z" }),
  );
  drawing.append(shape("svg", { id: "arrows" }, head, ...arrows));
}
