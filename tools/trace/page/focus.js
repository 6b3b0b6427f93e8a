// Keeps the keyboard's place while the part of the page that has it is drawn anew.
import { byId } from "./dom.js";

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const held = document.activeElement;
  const panel = held?.closest("[tabindex]") ?? byId("machine");
  redraw();
  if (!(held instanceof HTMLElement) || held === document.body) return;
  if (held.isConnected && held.offsetParent !== null) return;

  const { g, list } = held.dataset;
  const twin = g !== undefined ? `[data-g="${g}"]` : `[data-list="${list}"]`;
  const heir = [panel.querySelector(twin), byId("machine").querySelector(twin), panel].find(
    (each) => each instanceof HTMLElement && each.offsetParent !== null,
  );
  /** @type {HTMLElement} */ (heir ?? byId("machine")).focus({ preventScroll: true });
}
