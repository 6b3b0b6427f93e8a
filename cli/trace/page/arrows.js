// Shows on the diagram what the latest step moved: an outline where each thing was, and an arrow
// from there to where it is.
import { element } from "./dom.js";

const MOST_ARROWS = 6;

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
 * A bowed line between the facing edges of two boxes.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {DOMRect} origin
 */
function curveBetween(from, to, origin) {
  const middle = (/** @type {DOMRect} */ box) => box.x + box.width / 2 - origin.x;
  const [x1, x2] = [middle(from), middle(to)];
  if (Math.abs(from.y - to.y) < from.height) {
    const y = from.top - origin.y;
    return `M${x1},${y} C${x1},${y - 28} ${x2},${y - 28} ${x2},${to.top - origin.y - 3}`;
  }
  const isUp = to.y < from.y;
  const y1 = (isUp ? from.top : from.bottom) - origin.y;
  const y2 = (isUp ? to.bottom + 3 : to.top - 3) - origin.y;
  const bow = (isUp ? -1 : 1) * Math.min(Math.hypot(x2 - x1, y2 - y1) / 3, 36);
  return `M${x1},${y1} C${x1},${y1 + bow} ${x2},${y2 - bow} ${x2},${y2}`;
}

/**
 * @param {HTMLElement} drawing
 * @param {import("./state.js").Move[]} moves
 */
export function drawMoves(drawing, moves) {
  /** @type {[Element, Element][]} */
  const pairs = [];
  // Backwards, as each outline goes to the front of its queue.
  for (const [index, move] of [...moves.entries()].reverse()) {
    const chip = drawing.querySelector(`[data-name="${move.name}"]`);
    const source = drawing.querySelector(`[data-spot="${move.from}"], [data-also-spot="${move.from}"]`);
    chip?.classList.add("moved");
    if (source === null || source.contains(chip)) continue;
    if (index >= MOST_ARROWS - 1 && index < moves.length - 1) continue;
    const ghost = element("span", `ghost ${move.name[0].toLowerCase()}`, move.name);
    if (move.from.startsWith("Moving")) source.append(ghost);
    else source.prepend(ghost);
    const target = chip ?? drawing.querySelector(`[data-spot="${move.to}"]`);
    if (target !== null) pairs.push([ghost, target]);
  }

  const origin = drawing.getBoundingClientRect();
  const arrows = pairs.map(([from, to]) =>
    shape("path", {
      d: curveBetween(from.getBoundingClientRect(), to.getBoundingClientRect(), origin),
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
