// Fills the blanks in the sentences of sentences.h, as text_form.cpp does.

/** @typedef {string | number[]} Phrase Words, or some goroutines. */

/**
 * To a tenth of its unit: "850 ns", "1.5 ms", "20 s".
 * @param {number} amount
 * @param {string[]} units Each is a thousand of the one before.
 */
function inUnits(amount, units) {
  let unit = 0;
  while (unit + 1 < units.length && amount >= 1000 ** (unit + 1)) unit++;
  return `${Math.round((amount * 10) / 1000 ** unit) / 10} ${units[unit]}`;
}

/** @param {number} nanoseconds */
export function durationText(nanoseconds) {
  return inUnits(nanoseconds, ["ns", "µs", "ms", "s"]);
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} step
 * @returns {Phrase[]}
 */
export function phrasesOf(trace, step) {
  const i = trace.starts[step];
  const value = trace.value[i];
  /** @type {Record<string, () => Phrase>} */
  const blanks = {
    g: () => [trace.g[i]],
    other: () => [trace.other[i]],
    p: () => `P${trace.p[i]}`,
    m: () => `M${trace.m[i]}`,
    value: () => String(value),
    count: () => (value === 1 ? "1 value" : `${value || "no"} values`),
    duration: () => durationText(value),
    bytes: () => inUnits(value, ["B", "kB", "MB", "GB"]),
    group: () =>
      [...trace.g.subarray(i, trace.starts[step + 1])].filter(
        (_, offset) => trace.kinds[i + offset] === trace.kinds[i],
      ),
    object: () => trace.data.objects[trace.object[i]],
    payload: () => trace.data.payloads[trace.payload[i]],
    taken: () => trace.data.payloads[trace.taken[i]],
    message: () => trace.data.ending.message,
  };
  const pieces = trace.data.sentences[trace.sentence[i]].split(/[{}]/);
  return pieces.map((piece, position) => (position % 2 === 0 ? piece : blanks[piece]()));
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} step
 */
export function sentenceText(trace, step) {
  /** @type {(members: number[]) => string} */
  const listed = (members) =>
    members
      .map((g) => trace.nameOf(g))
      .join(", ")
      .replace(/, (G\d+)$/, " and $1");
  return phrasesOf(trace, step)
    .map((phrase) => (typeof phrase === "string" ? phrase : listed(phrase)))
    .join("");
}
