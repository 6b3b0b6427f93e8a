// The recorded run, as page_form.cpp wrote it into the page.

/**
 * @typedef {object} Data
 * @property {number} version
 * @property {string} title
 * @property {Record<"kind" | "summary" | "message" | "report" | "waits", string>} ending
 * @property {string} dropped Empty if every event was kept.
 * @property {boolean} isSeeded
 * @property {string[]} kinds
 * @property {string[]} places
 * @property {string[]} sentences
 * @property {string[]} waitReasons
 * @property {string[]} phases Of the collector.
 * @property {string[]} markRoles
 * @property {number} tickSource The value of a Run that the 61st tick caused.
 * @property {{name: string, text: string}[]} files
 * @property {Site[]} sites
 * @property {string[]} objects
 * @property {number[]} isOwnObject By object: 0 for the library's, and 1 for the program's.
 * @property {number[]} ids By goroutine. Everywhere else, a goroutine is an index into this.
 * @property {number[]} isOwn By goroutine.
 * @property {number[]} functionOf By goroutine, an index into `functions`.
 * @property {string[]} functions
 * @property {string[]} payloads
 * @property {number[]} events A row of numbers for each, in the order of Trace's columns.
 */

/** @typedef {{file: string, line: number, label: string}} Site */

export const NONE = -1; // For a P or an M. No goroutine, object or site is zero.

/**
 * The events, a column for each field. A step is an event that has a sentence, together with the
 * silent ones after it. If events were dropped, the first step sets up the machine as they left it.
 */
export class Trace {
  /** @param {Data} data */
  constructor(data) {
    const width = 13;
    const rows = data.events;
    const count = rows.length / width;
    this.data = { ...data, events: [] };
    this.count = count;

    /** Of the first event, in nanoseconds since the run began. */
    this.startTime = rows[0];
    /** In nanoseconds since the first event. One more than there are events, for the end. */
    this.time = new Float64Array(count + 1);
    this.kinds = new Uint8Array(count);
    this.sentence = new Uint8Array(count);
    this.places = new Uint8Array(count);
    this.p = new Int32Array(count);
    this.m = new Int32Array(count);
    this.g = new Int32Array(count);
    this.other = new Int32Array(count);
    this.object = new Int32Array(count);
    this.site = new Int32Array(count);
    this.value = new Float64Array(count);
    this.payload = new Int32Array(count);
    this.taken = new Int32Array(count);
    /** The step of each event, and one more for the end. */
    this.stepOf = new Float64Array(count + 1);
    /** The first event of each step, and one more for the end. @type {number[]} */
    this.starts = [];

    for (let i = 0, time = -this.startTime, at = 0; i < count; i++) {
      this.time[i] = time += rows[at++];
      this.kinds[i] = rows[at++];
      this.sentence[i] = rows[at++];
      this.places[i] = rows[at++];
      this.p[i] = rows[at++];
      this.m[i] = rows[at++];
      this.g[i] = rows[at++];
      this.other[i] = rows[at++];
      this.object[i] = rows[at++];
      this.site[i] = rows[at++];
      this.value[i] = rows[at++];
      this.payload[i] = rows[at++];
      this.taken[i] = rows[at++];
      if (this.sentence[i] !== 0) this.starts.push(i);
      this.stepOf[i] = this.starts.length - 1;
    }
    this.stepCount = this.stepOf[count] = this.starts.length;
    this.time[count] = this.time[count - 1];
    this.starts.push(count);
    this.gCount = data.ids.length;
    const run = this.kinds.indexOf(data.kinds.indexOf("Run"));
    /** The step at which the program is first seen to run. */
    this.firstRun = data.dropped === "" && run >= 0 ? this.stepOf[run] : 0;
  }

  /** @param {number} event */
  kind(event) {
    return this.data.kinds[this.kinds[event]];
  }

  /**
   * Where the event's goroutine goes, as replay.h names it. Empty if it stays where it is.
   * @param {number} event
   */
  place(event) {
    return this.places[event] === 0 ? "" : this.data.places[this.places[event]];
  }

  /**
   * The collector's phase after an event, or undefined if the event does not set one.
   * @param {number} event
   */
  phase(event) {
    const kind = this.kind(event);
    const isChange = kind === "CollectionStart" || kind === "CollectionEnd" || kind === "SweepEnd";
    return isChange ? this.data.phases[this.value[event]] : undefined;
  }

  /** @param {number} g */
  nameOf(g) {
    return `G${this.data.ids[g]}`;
  }

  /**
   * Zero if the trace has no such goroutine.
   * @param {number} id
   */
  withId(id) {
    const g = firstWhere(this.gCount, (index) => this.data.ids[index] >= id);
    return this.data.ids[g] === id ? g : 0;
  }

  /** @param {number} g */
  functionOf(g) {
    return this.data.functions[this.data.functionOf[g]];
  }

  /**
   * @param {number} step
   * @param {number} g
   */
  concerns(step, g) {
    for (let i = this.starts[step]; i < this.starts[step + 1]; i++) {
      if (this.g[i] === g || this.other[i] === g) return true;
    }
    return false;
  }

  /**
   * Whether a step concerns only the library's goroutines, or only uses its channels and locks.
   * @param {number} step
   */
  isLibraryStep(step) {
    const { isOwn, isOwnObject } = this.data;
    const first = this.starts[step];
    if (step === 0 || step === this.stepCount - 1 || this.kind(first) === "MarkStart") return false;
    if (this.object[first] !== 0 && this.place(first) === "") {
      if (!isOwnObject[this.object[first]]) return true;
    }
    let hasGoroutine = false;
    for (let i = first; i < this.starts[step + 1]; i++) {
      if (isOwn[this.g[i]] || isOwn[this.other[i]]) return false;
      hasGoroutine ||= this.g[i] !== 0;
    }
    return hasGoroutine && this.kind(first) !== "MarkEnd";
  }
}

/**
 * The first of 0 to `count` - 1 for which `isPast` holds, or else `count`.
 * @param {number} count
 * @param {(index: number) => boolean} isPast False up to some index, and true from there on.
 */
export function firstWhere(count, isPast) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
