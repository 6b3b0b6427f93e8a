// Draws a MachineState as the textbook diagram of Ps, Ms, Gs, channels and locks.
import { drawMoves } from "./arrows.js";
import { element, quiet } from "./dom.js";
import { SyncTables } from "./sync_tables.js";
import { NONE } from "./trace.js";

const MOST_IDLE_CARDS = 4; // With more Ps than this, those at rest are only listed.
const MOST_IN_RING = 11;
const MOST_IN_ROW = 14;

/** @type {Record<string, string>} */
const BANNERS = {
  "pause to collect": "The world is stopped for a collection.",
  "pause to start": "The world is stopped, to start a collection.",
  marking: "The collector is marking beside the program.",
  "pause to finish": "The world is stopped, to finish marking.",
  sweeping: "The heap is being swept beside the program.",
};

export class Diagram {
  /** @param {import("./sketch.js").Sketch} sketch */
  constructor(sketch) {
    this.sketch = sketch;
    this.state = sketch.state;
    this.trace = sketch.trace;
    this.event = sketch.event;
  }

  /** @param {HTMLElement} panel */
  drawIn(panel) {
    const { state, sketch } = this;
    const ps = Array.from({ length: state.procs }, (_, p) => p);
    const resting = ps.length > MOST_IDLE_CARDS ? ps.filter((p) => this.isAtRest(p)) : [];
    const processors = ps.filter((p) => !resting.includes(p)).map((p) => this.processor(p));
    const restingSpot = sketch.spot("Resting", [resting.map((p) => `P${p}`).join(" ")]);
    const tables = new SyncTables(sketch);
    const drawing = element(
      "div",
      "",
      this.banner(),
      element("div", "row wide", "global queue", this.queue("Global", NONE, MOST_IN_ROW)),
      element("div", "processors", ...processors),
      resting.length > 0 ? element("div", "row wide", "idle Ps", restingSpot) : "",
      element(
        "div",
        "columns",
        this.looseThreads("Ms in system calls, with no P", "Blocked"),
        this.looseThreads("idle Ms", "Idle"),
        this.parked(),
      ),
      tables.locks(),
      tables.channels(),
    );
    drawing.id = "drawing";
    panel.replaceChildren(drawing);
    drawMoves(drawing, state.moves, sketch.folds);
  }

  banner() {
    const { phase } = this.state;
    if (phase === "") return "";
    const banner = element("p", "banner", BANNERS[phase]);
    banner.style.backgroundColor = `var(--${this.state.isStopped ? "collecting" : phase})`;
    return banner;
  }

  /**
   * @param {string} place
   * @param {number} host
   */
  queue(place, host, most = MOST_IN_RING) {
    const queue = this.state.queue(place, host);
    return this.sketch.spot(queue.spot, this.sketch.goroutines(queue.spot, queue, most));
  }

  /** @param {number} m */
  thread(m) {
    const chip = element("span", `m ${this.state.threads[m].doing}`, `M${m}`);
    chip.dataset.name = `M${m}`;
    return chip;
  }

  /**
   * The goroutines that a thread is running, is blocked with, or is taking from place to place.
   * @param {number} m
   * @param {string[]} places
   */
  heldBy(m, ...places) {
    return places.flatMap((place) => {
      const queue = this.state.queue(place, m);
      return this.sketch.goroutines(queue.spot, queue, MOST_IN_RING);
    });
  }

  /** @param {number} p */
  isAtRest(p) {
    const { state, trace, event } = this;
    const isVictim = trace.kind(event) === "Steal" && trace.value[event] === p;
    const hasWork = state.queue("Runnext", p).size + state.queue("Ring", p).size > 0;
    return (state.owners[p] ?? NONE) === NONE && !hasWork && !isVictim && trace.p[event] !== p;
  }

  /**
   * @param {number} p
   * @param {number} m NONE if it has none.
   */
  statusOf(p, m) {
    const { state } = this;
    if (m === NONE && state.isStopped) return "stopped";
    if (m === NONE) return state.isHandedOff[p] ? "handed off, has no M" : "idle";
    const { doing, markRole } = state.threads[m];
    if (doing === "spinning") return "looking for work";
    if (doing === "syscall") return "in a system call";
    if (doing === "marking") return this.trace.data.markRoles[markRole];
    return state.queue("Running", m).size > 0 ? "running" : "scheduling";
  }

  /** @param {number} p */
  processor(p) {
    const { state, sketch } = this;
    const m = state.owners[p] ?? NONE;
    const hasThread = m !== NONE && state.threads[m].p === p;
    const place = hasThread && state.threads[m].doing === "syscall" ? "Syscall" : "Running";
    const running = (hasThread ? [...state.queue(place, m)] : []).flatMap((g) => [
      sketch.chip(g),
      element("span", "quiet function", this.trace.functionOf(g)),
    ]);
    const moving = hasThread ? this.heldBy(m, "Moving") : [];

    /** @type {(label: string, spot: HTMLElement) => HTMLElement} */
    const row = (label, spot) => element("div", "row", label, spot);
    const threadSpot = sketch.spot(`Thread ${p}`, hasThread ? [this.thread(m)] : []);
    if (moving.length > 0) threadSpot.append(quiet("has"), ...moving);
    if (hasThread) threadSpot.dataset.alsoSpot = `Moving ${m}`;

    const card = element(
      "div",
      "processor",
      element("h2", "", `P${p} `, quiet(this.statusOf(p, hasThread ? m : NONE))),
      row("thread", threadSpot),
      row("running", sketch.spot(`${place} ${hasThread ? m : "none"}`, running)),
      row("runnext", this.queue("Runnext", p)),
      element("div", "row stacked", "ring", this.queue("Ring", p)),
    );
    card.classList.toggle("idle", !hasThread);
    card.classList.toggle("active", this.trace.p[this.event] === p);
    return card;
  }

  /**
   * @param {string} title
   * @param {string} name Of the spot.
   */
  looseThreads(title, name) {
    const { state, sketch } = this;
    const all = [...state.threads.keys()].filter((m) => state.spotOfThread(m) === name);
    const actors = all.filter((m) => m === this.trace.m[this.event]);
    const shown = sketch.some(name, all, all.length, MOST_IN_RING, actors, (m) => {
      const held = this.heldBy(m, "Syscall", "Running", "Moving");
      const note = state.threads[m].doing === "polling" ? [quiet("in the poller")] : [];
      return element("span", "pair", this.thread(m), ...held, ...note);
    });
    return element("div", "", element("h3", "", title), sketch.spot(name, shown));
  }

  /** @param {number} g */
  causeOfWait(g) {
    const { state, trace } = this;
    const event = state.arrival[g];
    if (trace.kind(event) !== "Park") return "woken";
    if (state.sync.served.has(g)) return "served, soon to wake";
    const reason = trace.data.waitReasons[trace.value[event]];
    if (state.sync.waits[g] !== undefined) return `${reason}, in the library`;
    return trace.data.objects[trace.object[event]] || reason;
  }

  // Those that wait for a channel or a lock are drawn in its row, if it has one. Those that
  // something other than an M is waking are still here.
  parked() {
    const { state, trace, sketch } = this;
    /** @type {boolean[]} */
    const known = [];
    const hasRow = (/** @type {number} */ object) => (known[object] ??= sketch.hasRow(object));
    const all = [...state.queue("Moving"), ...state.queue("Parked")].filter(
      (g) => !state.sync.waits[g]?.some((wait) => hasRow(trace.object[wait])),
    );
    const library = all.filter(
      (g) => !trace.data.isOwn[g] && (sketch.folds.showsLibrary || sketch.notable.has(g)),
    );
    const listed = new Set([...all.filter((g) => trace.data.isOwn[g]), ...library]);
    const spot = sketch.spot("Parked", [
      ...sketch.goroutines("Parked", listed, MOST_IN_RING, (g) =>
        element("span", "pair", sketch.chip(g), quiet(this.causeOfWait(g))),
      ),
      ...sketch.folds.libraryButtons("library Parked", all.length - listed.size),
    ]);
    return element("div", "wider", element("h3", "", "parked, and in no queue below"), spot);
  }
}
