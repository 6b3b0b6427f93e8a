// The summary: the lines where most time was spent blocked, and how each goroutine spent its own.
import { element, goroutineChip, lineLink, quiet } from "./dom.js";
import { durationText } from "./sentences.js";

const MOST_BLOCKED_LINES = 8;
const GOROUTINES_AT_ONCE = 200;

/**
 * @param {import("./analysis.js").Analysis} analysis
 * @param {number} amount
 */
function amountText(analysis, amount) {
  return analysis.trace.data.isSeeded ? String(amount) : durationText(amount);
}

/**
 * @param {string} tag Of the cells.
 * @param {(import("./dom.js").Content)[]} cells
 */
function tableRow(tag, ...cells) {
  return element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
}

/**
 * @param {import("./analysis.js").Analysis} analysis
 * @param {import("./source.js").SourceView} source
 * @param {import("./folds.js").Folds} folds
 */
function blockedTable(analysis, source, folds) {
  const rows = analysis
    .blockedLines(folds.showsLibrary)
    .slice(0, MOST_BLOCKED_LINES)
    .map(({ site, time, times }) => {
      const link = lineLink(analysis.trace.data.sites[site]);
      const line = element("span", "", link, " ", element("code", "", source.textAt(site)));
      return tableRow("td", line, String(times), amountText(analysis, time));
    });
  return element("table", "blocked", tableRow("th", "line", "waits", "blocked"), ...rows);
}

/**
 * @param {import("./analysis.js").Analysis} analysis
 * @param {import("./folds.js").Folds} folds
 */
function goroutineTable(analysis, folds) {
  const { trace } = analysis;
  const { own, library } = analysis.goroutines();
  const ids = folds.showsLibrary ? own.concat(library) : own;
  const headings = tableRow("th", "goroutine", "running", "runnable", "blocked", "in system calls");
  const table = element("table", "goroutines", headings);
  const more = element("button", "");
  const addRows = () => {
    for (const g of ids.splice(0, GOROUTINES_AT_ONCE)) {
      const name = element("span", "", goroutineChip(trace, g), " ", quiet(trace.functionOf(g)));
      const times = analysis.timesOf(g).slice(0, 4);
      table.append(tableRow("td", name, ...times.map((time) => amountText(analysis, time))));
    }
    more.textContent = `Show more (${ids.length} left)`;
    more.hidden = ids.length === 0;
  };
  more.addEventListener("click", addRows);
  addRows();
  const folded = folds.showsLibrary ? 0 : library.length;
  return [table, more, ...folds.libraryButtons("library summary", folded)];
}

/**
 * @param {import("./analysis.js").Analysis} analysis
 * @param {import("./source.js").SourceView} source
 * @param {import("./folds.js").Folds} folds
 */
export function summaryOf(analysis, source, folds) {
  const note = analysis.trace.data.isSeeded ? " (in steps, as this run has a virtual clock)" : "";
  return [
    element("h2", "", "Where most time was spent blocked", quiet(note)),
    blockedTable(analysis, source, folds),
    element("h2", "", "Each goroutine's time"),
    ...goroutineTable(analysis, folds),
  ];
}
