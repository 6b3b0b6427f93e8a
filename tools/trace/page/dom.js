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
 * The library's are grey.
 * @param {import("./trace.js").Trace} trace
 * @param {number} g
 * @returns {string} A hue and a saturation.
 */
export function tintOf(trace, g) {
  const hue = Math.round(trace.data.ids[g] * 137.508 + 70) % 360;
  return trace.data.isOwn[g] ? `${hue} 55%` : "220 6%";
}

/**
 * A goroutine's button. controls.js follows the goroutine when one is clicked.
 * @param {import("./trace.js").Trace} trace
 * @param {number} g
 */
export function goroutineChip(trace, g, label = trace.nameOf(g)) {
  const chip = element("button", "g", label);
  chip.dataset.g = String(trace.data.ids[g]);
  chip.title = `${trace.functionOf(g)}: click to follow`;
  chip.style.setProperty("--tint", tintOf(trace, g));
  return chip;
}

/**
 * A button that shows a line in the source.
 * @param {import("./trace.js").Site} site
 */
export function lineLink({ file, line, label }) {
  const link = element("button", "link", label);
  Object.assign(link.dataset, { file, line });
  return link;
}
