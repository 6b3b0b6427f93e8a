// Fills the blanks in the sentences of sentences.h, as text_form.cpp does.

/** @typedef {string | {g: number}} Phrase */

/**
 * To a tenth of its unit: "850 ns", "1.5 ms", "20 s".
 * @param {number} nanoseconds
 */
export function durationText(nanoseconds) {
  const units = ["ns", "µs", "ms", "s"];
  let unit = 0;
  while (unit + 1 < units.length && nanoseconds >= 1000 ** (unit + 1)) unit++;
  return `${Math.round((nanoseconds * 10) / 1000 ** unit) / 10} ${units[unit]}`;
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} step
 * @returns {Phrase[]}
 */
function groupOf(trace, step) {
  const first = trace.starts[step];
  const members = [...trace.g.subarray(first, trace.starts[step + 1])].filter(
    (_, i) => trace.kinds[first + i] === trace.kinds[first],
  );
  const longest = trace.data.longestGroup;
  const shown = members.length <= longest ? members : members.slice(0, longest - 1);
  const phrases = shown.flatMap((g, i) => [i + 1 === members.length ? " and " : ", ", { g }]);
  if (shown !== members) phrases.push(` and ${members.length - shown.length} more`);
  return phrases.slice(1);
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} step
 * @returns {Phrase[]}
 */
export function phrasesOf(trace, step) {
  const i = trace.starts[step];
  /** @type {Record<string, () => Phrase | Phrase[]>} */
  const blanks = {
    g: () => ({ g: trace.g[i] }),
    other: () => ({ g: trace.other[i] }),
    p: () => `P${trace.p[i]}`,
    m: () => `M${trace.m[i]}`,
    value: () => String(trace.value[i]),
    duration: () => durationText(trace.value[i]),
    group: () => groupOf(trace, step),
    object: () => trace.data.objects[trace.object[i]],
    payload: () => trace.data.payloads[trace.payload[i]],
  };
  const pieces = trace.data.sentences[trace.sentence[i]].split(/[{}]/);
  return pieces.flatMap((piece, position) => (position % 2 === 0 ? piece : blanks[piece]()));
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} step
 */
export function sentenceText(trace, step) {
  return phrasesOf(trace, step)
    .map((phrase) => (typeof phrase === "string" ? phrase : `G${phrase.g}`))
    .join("");
}
