// The machine as it stood after some step. It only goes forward: to go back, make a new one.
//
// Every goroutine and thread is in one "spot", a name such as "Ring 2" that the diagram gives to a
// box. Where a goroutine goes is decided in replay.cpp, and comes with the event.
import { SyncState } from "./sync_state.js";
import { NONE } from "./trace.js";

/** Goroutines in order of arrival, threaded through arrays that all queues share. */
class Queue {
  /**
   * @param {string} spot
   * @param {{next: Int32Array, previous: Int32Array, queue: (Queue | undefined)[]}} links
   */
  constructor(spot, links) {
    this.spot = spot;
    this.links = links;
    this.first = this.last = this.size = 0;
  }

  /** @param {number} g */
  has(g) {
    return this.links.queue[g] === this;
  }

  /**
   * Takes `g` from the queue that it is in.
   * @param {number} g
   */
  add(g) {
    this.links.queue[g]?.remove(g);
    this.links.queue[g] = this;
    this.links.previous[g] = this.last;
    this.links.next[g] = 0;
    if (this.size++ === 0) this.first = g;
    else this.links.next[this.last] = g;
    this.last = g;
  }

  /** @param {number} g */
  remove(g) {
    const { next, previous } = this.links;
    if (g === this.first) this.first = next[g];
    else next[previous[g]] = next[g];
    if (g === this.last) this.last = previous[g];
    else previous[next[g]] = previous[g];
    this.size--;
  }

  *[Symbol.iterator]() {
    for (let g = this.first; g !== 0; g = this.links.next[g]) yield g;
  }
}

/**
 * @typedef {object} Thread
 * @property {number} p It keeps its P into a system call, until that is handed off.
 * @property {string} doing "", "spinning", "syscall", "marking", "asleep", "polling" or "ended".
 * @property {number} markRole
 */

/** @typedef {{name: string, from: string, to: string}} Move Of a "G7" or an "M1", between spots. */

export class MachineState {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.step = NONE;
    this.links = {
      next: new Int32Array(trace.gCount),
      previous: new Int32Array(trace.gCount),
      /** @type {(Queue | undefined)[]} */
      queue: new Array(trace.gCount),
    };
    /** By place, then by the P or M plus one. @type {Record<string, Queue[]>} */
    this.queues = Object.fromEntries(trace.data.places.map((place) => [place, []]));
    /** By goroutine: the event that put it where it is. */
    this.arrival = new Int32Array(trace.gCount);
    this.sync = new SyncState(trace);
    /** @type {Thread[]} */
    this.threads = [];
    /** By P: its M, or NONE. @type {number[]} */
    this.owners = [];
    /** By P: whether it is between the two halves of a hand-off. @type {boolean[]} */
    this.isHandedOff = [];
    this.procs = 0;
    /** The collector's. */
    this.phase = "";
    /** What the latest step moved. @type {Move[]} */
    this.moves = [];
  }

  get isStopped() {
    return this.phase.startsWith("pause");
  }

  get isDeadlocked() {
    return this.step === this.trace.stepCount - 1 && this.trace.data.ending.kind === "deadlock";
  }

  /**
   * The goroutines that may be holding others up: those that wait while another waits for a lock of
   * theirs, and in a deadlock the first that is stuck at each line.
   */
  suspects() {
    const parked = this.queue("Parked");
    const blockers = this.sync.blockers().filter((g) => parked.has(g));
    if (!this.isDeadlocked) return blockers;
    /** @type {Map<number, number>} */
    const firstAt = new Map();
    for (const g of parked) {
      const site = this.trace.site[this.arrival[g]];
      if (site !== 0 && !firstAt.has(site)) firstAt.set(site, g);
    }
    return [...new Set([...blockers, ...firstAt.values()])];
  }

  /**
   * @param {string} place
   * @param {number} host
   */
  queue(place, host = NONE) {
    return (this.queues[place][host + 1] ??= new Queue(
      host === NONE ? place : `${place} ${host}`,
      this.links,
    ));
  }

  /** @param {number} g */
  spotOfGoroutine(g) {
    const wait = this.sync.waits[g]?.[0];
    if (wait !== undefined && this.queue("Parked").has(g)) return this.sync.spotOf(wait);
    return this.links.queue[g]?.spot ?? "NotCreated";
  }

  /** @param {number} m */
  spotOfThread(m) {
    const thread = this.threads[m];
    if (thread === undefined || thread.doing === "ended") return "NotCreated";
    if (thread.p !== NONE) return `Thread ${thread.p}`;
    return thread.doing === "syscall" ? "Blocked" : "Idle";
  }

  /** @param {number} step Later than the present one. */
  advanceTo(step) {
    const { starts, g, m } = this.trace;
    for (let i = starts[this.step + 1]; i < starts[step]; i++) this.apply(i);

    const first = starts[step];
    const actors = step === 0 ? [] : [...g.subarray(first, starts[step + 1])];
    const moved = [...new Set([...actors, ...this.sync.servedBy(first)])].filter((id) => id !== 0);
    const spots = () => [
      ...moved.map((id) => this.spotOfGoroutine(id)),
      this.spotOfThread(m[first]),
    ];
    const names = [...moved.map((id) => this.trace.nameOf(id)), `M${m[first]}`];
    const before = spots();
    for (let i = first; i < starts[step + 1]; i++) this.apply(i);
    this.moves = spots()
      .map((to, i) => ({ name: names[i], from: before[i], to }))
      .filter((move) => move.from !== move.to);
    this.step = step;
  }

  /** @param {number} i */
  apply(i) {
    const { trace } = this;
    const place = trace.place(i);
    if (place === "Runnext" && this.queue(place, trace.p[i]).size > 0) {
      this.put(this.queue(place, trace.p[i]).first, this.queue("Moving", trace.m[i]), i);
    }
    if (place !== "") {
      const isOnP = place === "Runnext" || place === "Ring";
      const isOnM = place === "Moving" || place === "Running" || place === "Syscall";
      this.put(trace.g[i], this.queue(place, isOnP ? trace.p[i] : isOnM ? trace.m[i] : NONE), i);
    }
    this.sync.apply(i);
    this.applyToScheduler(i);
  }

  /**
   * @param {number} g
   * @param {Queue} queue
   * @param {number} event
   */
  put(g, queue, event) {
    queue.add(g);
    this.arrival[g] = event;
  }

  /** @param {number} i */
  applyToScheduler(i) {
    const p = this.trace.p[i];
    const m = this.trace.m[i];
    const thread = this.threads[m];
    const kind = this.trace.kind(i);
    switch (kind) {
      case "Resize":
        this.procs = this.trace.value[i];
        break;
      case "CollectionStart":
      case "CollectionEnd":
      case "SweepEnd":
        this.phase = this.trace.phase(i) ?? "";
        break;
      case "MarkStart":
        thread.doing = "marking";
        thread.markRole = this.trace.value[i];
        break;
      case "ThreadCreate":
        this.threads[m] = { p: NONE, doing: "", markRole: 0 };
        break;
      case "Acquire":
        this.owners[p] = m;
        this.isHandedOff[p] = false;
        thread.p = p;
        if (thread.doing !== "syscall") thread.doing = "";
        break;
      case "Release":
      case "HandOff":
        this.owners[p] = NONE;
        this.isHandedOff[p] = kind === "HandOff";
        if (thread.p === p) thread.p = NONE;
        if (thread.doing === "spinning") thread.doing = "";
        break;
      case "SyscallExit":
        thread.p = p;
        thread.doing = "";
        break;
      case "Run":
      case "MarkEnd":
        thread.doing = "";
        break;
      case "SyscallEnter":
        thread.doing = "syscall";
        break;
      case "ThreadSpin":
        thread.doing = "spinning";
        break;
      case "ThreadPark":
        thread.doing = "asleep";
        break;
      case "ThreadPoll":
        thread.doing = "polling";
        break;
      case "ThreadEnd":
        thread.doing = "ended";
        break;
    }
  }
}
