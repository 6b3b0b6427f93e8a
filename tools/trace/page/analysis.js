// One pass over the whole trace, for all that does not depend on the cursor: the timeline's lanes
// and arrows, the landmarks, and the totals of the summary.
import { firstWhere, NONE } from "./trace.js";

/** Spans of events that do not overlap, in order. */
export class Lane {
  constructor() {
    /** Four numbers for each: first event, end event, goroutine, index in SPAN_STATES. @type {number[]} */
    this.spans = [];
    this.isOpen = false;
  }

  get count() {
    return this.spans.length / 4;
  }

  /**
   * Ends the open span at `event`, and begins one in `state` unless that is empty.
   * @param {number} event
   * @param {number} end The trace's end, until which the new span lasts for now.
   * @param {string} state
   */
  change(event, end, state, g = 0) {
    if (this.isOpen) this.spans[this.spans.length - 3] = event;
    this.isOpen = state !== "";
    if (this.isOpen) this.spans.push(event, end, g, SPAN_STATES.indexOf(state));
  }

  /**
   * The first span that ends after `position`, or `count`.
   * @param {Float64Array} axis The position of each event.
   * @param {number} position
   */
  firstAfter(axis, position) {
    return firstWhere(this.count, (span) => axis[this.spans[span * 4 + 1]] > position);
  }
}

/** Each but the first has a colour of that name in the style sheet. */
export const SPAN_STATES = [
  "running",
  "runnable",
  "parked",
  "syscall",
  "spinning",
  "collecting",
  "marking",
  "sweeping",
];

/** @type {Record<string, string>} */
const STATE_BEGUN_BY = {
  ThreadSpin: "spinning",
  CollectionStart: "collecting",
  MarkStart: "marking",
};

/** @type {Record<string, string>} */
const STATE_IN_PLACE = { Running: "running", Syscall: "syscall", Parked: "parked", Ended: "" };

/** @type {Record<string, string>} */
const LANDMARK_OF_KIND = {
  Steal: "steal",
  HandOff: "hand-off",
  Overflow: "overflow",
  Batch: "batch",
  Preempt: "preemption",
  CollectionStart: "collection",
};

export class Analysis {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** Each by id, with gaps. @type {Record<string, Lane[]>} */
    this.lanes = { P: [], M: [], G: [] };
    /** The collector's phases. */
    this.collector = new Lane();
    this.phase = "";
    /** The events in which one goroutine woke another. @type {number[]} */
    this.wakes = [];
    /** For each of those, the event in which the woken one ran, or NONE. @type {number[]} */
    this.wakeRuns = [];
    /** The first events of the steps that are worth a visit. @type {Map<string, number[]>} */
    this.landmarks = new Map(
      [...Object.values(LANDMARK_OF_KIND), "61st tick"].map((name) => [name, []]),
    );

    /** What totals are measured in. A seeded run's clock stands still while goroutines run. */
    this.measure = trace.data.isSeeded ? trace.stepOf : trace.time;

    this.pendingWake = new Int32Array(trace.gCount).fill(NONE);
    /** By M: the goroutine that it is running. @type {{g: number}[]} */
    this.threads = [];
    for (let i = 0; i < trace.count; i++) {
      const kind = trace.kind(i);
      this.noteGoroutine(i);
      if (trace.m[i] !== NONE) this.noteThread(i, kind);
      this.notePhase(i);
      this.noteLandmark(i, kind);
    }
  }

  /**
   * @param {Lane[]} lanes
   * @param {number} id
   * @param {number} event
   * @param {string} state
   */
  change(lanes, id, event, state, g = 0) {
    if (id !== NONE) (lanes[id] ??= new Lane()).change(event, this.trace.count, state, g);
  }

  /** The goroutines, with the program's own before the library's. */
  goroutines() {
    const { isOwn } = this.trace.data;
    const all = Object.keys(this.lanes.G).map(Number);
    return { own: all.filter((g) => isOwn[g]), library: all.filter((g) => !isOwn[g]) };
  }

  /** @param {number} i */
  notePhase(i) {
    const phase = this.trace.phase(i);
    if (phase === undefined || phase === this.phase) return;
    this.phase = phase;
    this.collector.change(i, this.trace.count, phase.startsWith("pause") ? "collecting" : phase);
  }

  /** @param {number} i */
  noteGoroutine(i) {
    const place = this.trace.place(i);
    const g = this.trace.g[i];
    if (place === "") return;
    const state = STATE_IN_PLACE[place] ?? "runnable";
    if (state === "runnable" && SPAN_STATES[this.lanes.G[g]?.spans.at(-1) ?? 0] === state) return;
    this.change(this.lanes.G, g, i, state, g);
    if (this.trace.kind(i) === "Ready" && this.trace.other[i] !== 0) {
      this.pendingWake[g] = this.wakes.push(i) - 1;
      this.wakeRuns.push(NONE);
    } else if (state === "running" && this.pendingWake[g] !== NONE) {
      this.wakeRuns[this.pendingWake[g]] = i;
      this.pendingWake[g] = NONE;
    }
  }

  /**
   * @param {number} i
   * @param {string} kind
   */
  noteThread(i, kind) {
    const { trace, lanes } = this;
    const m = trace.m[i];
    const thread = (this.threads[m] ??= { g: 0 });
    const place = trace.place(i);
    let state = "";
    if (kind === "HandOff") {
      this.change(lanes.P, trace.p[i], i, "");
      return;
    } else if (place === "Running") {
      thread.g = trace.g[i];
      state = "running";
    } else if (place !== "" && trace.g[i] === thread.g) {
      if (place === "Syscall") state = "syscall";
      else thread.g = 0;
    } else if (kind === "Acquire" || kind === "CollectionEnd" || kind === "MarkEnd") {
      if (thread.g !== 0) state = "running";
    } else if (kind in STATE_BEGUN_BY) {
      state = STATE_BEGUN_BY[kind];
    } else if (kind !== "Release" && kind !== "ThreadCreate") {
      return;
    }
    this.change(lanes.M, m, i, state, thread.g);
    this.change(lanes.P, trace.p[i], i, state, thread.g);
  }

  /**
   * @param {number} i
   * @param {string} kind
   */
  noteLandmark(i, kind) {
    const { trace } = this;
    if (kind === "Resize") {
      for (let p = 0; p < trace.value[i]; p++) this.lanes.P[p] ??= new Lane();
    }
    if (trace.sentence[i] === 0 || trace.phase(i) === "pause to finish") return;
    const isTick = kind === "Run" && trace.value[i] === trace.data.tickSource;
    this.landmarks.get(isTick ? "61st tick" : LANDMARK_OF_KIND[kind])?.push(i);
  }

  /**
   * How long a goroutine spent in each of SPAN_STATES.
   * @param {number} g
   */
  timesOf(g) {
    const { spans } = this.lanes.G[g];
    const times = SPAN_STATES.map(() => 0);
    for (let at = 0; at < spans.length; at += 4) {
      times[spans[at + 3]] += this.measure[spans[at + 1]] - this.measure[spans[at]];
    }
    return times;
  }

  /**
   * The lines at which goroutines were parked or in system calls, the longest first.
   * @param {boolean} withLibrary
   */
  blockedLines(withLibrary) {
    const { site, data } = this.trace;
    const lines = data.sites.map((_, index) => ({ site: index, time: 0, times: 0 }));
    this.lanes.G.forEach(({ spans }, g) => {
      if (!withLibrary && !data.isOwn[g]) return;
      for (let at = 0; at < spans.length; at += 4) {
        const state = SPAN_STATES[spans[at + 3]];
        if (state !== "parked" && state !== "syscall") continue;
        lines[site[spans[at]]].time += this.measure[spans[at + 1]] - this.measure[spans[at]];
        lines[site[spans[at]]].times++;
      }
    });
    return lines
      .filter((line) => line.site !== 0 && line.times > 0)
      .sort((a, b) => b.time - a.time || b.times - a.times);
  }
}
