// Builds the page's elements. Strings only ever become text nodes, so none is read as markup.

/** @typedef {Node | string} Content */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Content[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} text */
export function quiet(text) {
  return element("span", "quiet", text);
}

/**
 * Steps by the golden angle, so that goroutines with close ids look unlike.
 * @param {number} g
 */
export function hueOf(g) {
  return Math.round(g * 137.508 + 70) % 360;
}

/**
 * A goroutine's button. main.js follows the goroutine when one is clicked.
 * @param {import("./trace.js").Trace} trace
 * @param {number} g
 */
export function goroutineChip(trace, g) {
  const chip = element("button", "g", `G${g}`);
  chip.dataset.g = String(g);
  chip.title = `${trace.functionOf(g)}: click to follow`;
  chip.style.setProperty("--hue", String(hueOf(g)));
  return chip;
}
