// The recorded run, as page_form.cpp wrote it into the page.

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} ending
 * @property {string} dropped Empty if every event was kept.
 * @property {number} endTime
 * @property {boolean} isSeeded
 * @property {string[]} kinds
 * @property {string[]} places
 * @property {string[]} sentences
 * @property {string[]} waitReasons
 * @property {number} tickSource The value of a Run that the 61st tick caused.
 * @property {number} longestGroup
 * @property {{name: string, text: string}[]} files
 * @property {{file: string, line: number, label: string}[]} sites
 * @property {string[]} objects
 * @property {number[]} functionOf By goroutine, an index into `functions`.
 * @property {string[]} functions
 * @property {string[]} payloads
 * @property {number[]} events A row of numbers for each, in the order of Trace's columns.
 */

export const NONE = -1; // For a P or an M. No goroutine, object or site is zero.

/**
 * The events, a column for each field. A step is an event that has a sentence, together with the
 * silent ones after it.
 */
export class Trace {
  /** @param {Data} data */
  constructor(data) {
    const width = 12;
    const rows = data.events;
    const count = rows.length / width;
    this.data = { ...data, events: [] };
    this.count = count;

    /** In nanoseconds. One more than there are events, for the end. */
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
    /** The step of each event, and one more for the end. */
    this.stepOf = new Float64Array(count + 1);
    /** The first event of each step, and one more for the end. @type {number[]} */
    this.starts = [];

    for (let i = 0, time = 0, at = 0; i < count; i++) {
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
      if (this.sentence[i] !== 0) this.starts.push(i);
      this.stepOf[i] = this.starts.length - 1;
    }
    this.stepCount = this.stepOf[count] = this.starts.length;
    this.time[count] = data.endTime;
    this.starts.push(count);
    this.gCount = Math.max(1, data.functionOf.length);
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
   * The nearest step in `direction` that concerns `g`, or any if that is zero. NONE at the end.
   * @param {number} step
   * @param {number} direction 1 or -1.
   * @param {number} g
   */
  neighbour(step, direction, g) {
    for (let next = step + direction; next >= 0 && next < this.stepCount; next += direction) {
      if (g === 0 || this.concerns(next, g)) return next;
    }
    return NONE;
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
