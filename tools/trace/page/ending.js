// How the run ended: a line at the top of the page, and the terminal's report at the last step.
import { byId, element, goroutineChip, lineLink } from "./dom.js";

/** @param {import("./trace.js").Trace} trace */
export function announceEnding(trace) {
  const { kind, summary, message } = trace.data.ending;
  const g = trace.g[trace.count - 1];
  const isFailure = kind === "crash" || kind === "deadlock";
  const culprit = g === 0 ? [] : [goroutineChip(trace, g), ` ${trace.functionOf(g)}: `];
  byId("ending").replaceChildren(...(kind === "crash" ? [...culprit, message] : [summary]));
  byId("outcome").classList.toggle("failure", isFailure);
  const name = message.startsWith("panic") ? "panic" : kind;
  byId("go-to-end").textContent = `Go to the ${isFailure ? name : "end"}`;
}

/**
 * A button for the goroutine or the line that some words name, if the trace has it.
 * @param {import("./trace.js").Trace} trace
 * @param {string} words "goroutine 7" or "cmd/main.go:12".
 */
function buttonFor(trace, words) {
  const number = Number(words.match(/\d+$/)?.[0]);
  if (words.startsWith("goroutine ")) {
    return trace.withId(number) === 0 ? words : goroutineChip(trace, trace.withId(number), words);
  }
  const file = words.slice(0, words.lastIndexOf(":"));
  if (!trace.data.files.some(({ name }) => name === file)) return words;
  return lineLink({ file, line: number, label: words.slice(file.lastIndexOf("/") + 1) });
}

/**
 * A report, with a block for each line so that one which wraps stays under its indentation.
 * @param {import("./trace.js").Trace} trace
 * @param {string} report
 */
function linked(trace, report) {
  const text = element("div", "lines");
  for (const line of report.trimEnd().split("\n")) {
    const pieces = line.trimStart().split(/(goroutine \d+|[^\s(]+\.go:\d+)/);
    const block = element(
      "p",
      "",
      ...pieces.map((piece, position) => (position % 2 === 0 ? piece : buttonFor(trace, piece))),
    );
    const indentation = line.slice(0, line.length - line.trimStart().length);
    block.style.marginLeft = `${indentation.replaceAll("\t", "    ").length / 2}ch`;
    text.append(block);
  }
  return text;
}

/**
 * The tracebacks of a deadlock are long and say less than its explanation, so they start closed.
 * @param {import("./trace.js").Trace} trace
 */
export function reportOf(trace) {
  const { report, waits } = trace.data.ending;
  if (waits === "") return [linked(trace, report)];
  const whole = element("summary", "", "All that the terminal showed");
  return [
    element("h2", "", "Who waits for what"),
    linked(trace, waits),
    element("details", "", whole, linked(trace, report)),
  ];
}
