// Draws a MachineState as the textbook diagram of Ps, Ms, Gs and channels.
import { drawMoves } from "./arrows.js";
import { element, goroutineChip, quiet } from "./dom.js";
import { NONE } from "./trace.js";

const MOST_IDLE_CARDS = 4; // With more Ps than this, those at rest are only listed.
const MOST_IN_RING = 11;
const MOST_IN_ROW = 14;
const MOST_IN_CHANNEL = 6;
const MOST_CHANNELS = 12;
const MOST_CHANNELS_IN_FIXED_ORDER = 4;

/** @typedef {import("./dom.js").Content} Child */

export class Diagram {
  /**
   * @param {import("./state.js").MachineState} state
   * @param {number} followed
   */
  constructor(state, followed) {
    this.state = state;
    this.trace = state.trace;
    this.event = state.trace.starts[state.step];
    /** Shown even if they are far down a long queue. */
    this.notable = new Set([followed, this.trace.g[this.event], this.trace.other[this.event]]);
    this.notable.delete(0);
  }

  /** @param {HTMLElement} panel */
  drawIn(panel) {
    const { state } = this;
    const ps = Array.from({ length: state.procs }, (_, p) => p);
    const resting = ps.length > MOST_IDLE_CARDS ? ps.filter((p) => this.isAtRest(p)) : [];
    const processors = ps.filter((p) => !resting.includes(p)).map((p) => this.processor(p));
    const restingSpot = this.spot("Resting", resting.map((p) => `P${p}`).join(" "));
    const drawing = element(
      "div",
      "",
      state.isCollecting ? element("p", "banner", "The world is stopped for a collection.") : "",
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
      this.channels(),
    );
    drawing.id = "drawing";
    panel.replaceChildren(drawing);
    drawMoves(drawing, state.moves);
  }

  /**
   * @param {string} name
   * @param {Child[]} children
   */
  spot(name, ...children) {
    const box = element("div", "spot", ...children);
    box.dataset.spot = name;
    return box;
  }

  /** @param {number} g */
  chip(g) {
    const chip = goroutineChip(this.trace, g);
    chip.dataset.name = `G${g}`;
    return chip;
  }

  /**
   * The first few of some goroutines, those that are notable, and a count of the rest.
   * @param {Iterable<number>} goroutines
   * @param {number} size
   * @param {number} most
   * @param {(g: number) => boolean} has
   * @param {(g: number) => Child} draw
   * @returns {Child[]}
   */
  some(goroutines, size, most, has, draw = (g) => this.chip(g)) {
    const shown = new Set();
    for (const g of goroutines) {
      if (shown.size === most) break;
      shown.add(g);
    }
    for (const g of this.notable) if (has(g)) shown.add(g);
    const drawn = [...shown].map(draw);
    if (shown.size < size) drawn.splice(most, 0, quiet(`+${size - shown.size} more`));
    return drawn;
  }

  /**
   * @param {string} place
   * @param {number} host
   */
  queue(place, host, most = MOST_IN_RING) {
    const queue = this.state.queue(place, host);
    const has = (/** @type {number} */ g) => this.state.queueOf[g] === queue;
    return this.spot(queue.spot, ...this.some(queue, queue.size, most, has));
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
    return places.flatMap((place) => [...this.state.queue(place, m)].slice(0, MOST_IN_RING));
  }

  /** @param {number} p */
  isAtRest(p) {
    const { state, trace, event } = this;
    const isVictim = trace.kind(event) === "Steal" && trace.value[event] === p;
    const hasWork = state.queue("Runnext", p).size + state.queue("Ring", p).size > 0;
    return (state.owners[p] ?? NONE) === NONE && !hasWork && !isVictim && trace.p[event] !== p;
  }

  /** @param {number} p */
  processor(p) {
    const { state } = this;
    const m = state.owners[p] ?? NONE;
    const hasThread = m !== NONE && state.threads[m].p === p;
    const doing = hasThread ? state.threads[m].doing : "";
    const running = hasThread ? this.heldBy(m, "Running", "Syscall") : [];
    const moving = hasThread ? this.heldBy(m, "Moving") : [];

    let status = running.length > 0 ? "running" : "scheduling";
    if (doing === "spinning") status = "looking for work";
    if (doing === "syscall") status = "in a system call";
    if (!hasThread) status = state.isHandedOff[p] ? "handed off, has no M" : "idle";
    if (!hasThread && state.isCollecting) status = "stopped";

    /** @type {(label: string, spot: HTMLElement) => HTMLElement} */
    const row = (label, spot) => element("div", "row", label, spot);
    const runningSpot = `${doing === "syscall" ? "Syscall" : "Running"} ${hasThread ? m : "none"}`;
    const names = running.map((g) => element("span", "quiet function", this.trace.functionOf(g)));
    const threadSpot = this.spot(`Thread ${p}`, ...(hasThread ? [this.thread(m)] : []));
    if (moving.length > 0) threadSpot.append(quiet("has"), ...moving.map((g) => this.chip(g)));
    if (hasThread) threadSpot.dataset.alsoSpot = `Moving ${m}`;

    const card = element(
      "div",
      "processor",
      element("h2", "", `P${p} `, quiet(status)),
      row("thread", threadSpot),
      row("running", this.spot(runningSpot, ...running.map((g) => this.chip(g)), ...names)),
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
    const { state } = this;
    const all = [...state.threads.keys()].filter((m) => state.spotOfThread(m) === name);
    const actor = this.trace.m[this.event];
    const shown = all.filter((m, i) => i < MOST_IN_RING || m === actor);
    const spot = this.spot(name);
    for (const m of shown) {
      const held = this.heldBy(m, "Syscall", "Running", "Moving").map((g) => this.chip(g));
      const note = state.threads[m].doing === "polling" ? [quiet("in the poller")] : [];
      spot.append(element("span", "pair", this.thread(m), ...held, ...note));
    }
    if (shown.length < all.length) spot.append(quiet(`+${all.length - shown.length} more`));
    return element("div", "", element("h3", "", title), spot);
  }

  // Those that wait on a channel are drawn in its queues. Those that something other than an M is
  // waking are still here.
  parked() {
    const { state, trace } = this;
    const has = (/** @type {number} */ g) =>
      ["Parked", "Moving"].includes(state.spotOfGoroutine(g));
    const all = [...state.queue("Moving"), ...state.queue("Parked")].filter(
      (g) => state.waits[g] === undefined,
    );
    const draw = (/** @type {number} */ g) => {
      const event = state.arrival[g];
      const reason =
        trace.kind(event) === "Park" ? trace.data.waitReasons[trace.value[event]] : "woken";
      const what = trace.data.objects[trace.object[event]] || reason;
      return element("span", "pair", this.chip(g), quiet(what));
    };
    const spot = this.spot("Parked", ...this.some(all, all.length, MOST_IN_RING, has, draw));
    return element("div", "wider", element("h3", "", "parked, but not on a channel"), spot);
  }

  // When there are too many, those in use come first, and then the newest.
  channels() {
    const { state, trace } = this;
    const all = Object.keys(state.channels).map(Number);
    if (all.length === 0) return "";
    const left = state.moves.map(({ from }) => Number(from.match(/^(?:sendq|recvq) (\d+)/)?.[1]));
    const wanted = [trace.object[this.event], ...left].filter((id) => id in state.channels);
    for (const g of this.notable) {
      for (const wait of state.waits[g] ?? []) wanted.push(trace.object[wait]);
    }
    const busy = all.filter((id) => {
      const { sendq, recvq, length } = state.channels[id];
      return sendq.size + recvq.size + length > 0;
    });
    const ranked = new Set([
      ...wanted,
      ...busy.slice(0, MOST_CHANNELS),
      ...all.slice(-MOST_CHANNELS).reverse(),
    ]);
    const shown =
      all.length <= MOST_CHANNELS_IN_FIXED_ORDER ? all : [...ranked].slice(0, MOST_CHANNELS);

    const headings = [
      "channel",
      "sendq: waiting to send",
      "buffer, oldest first",
      "recvq: waiting to receive",
    ];
    const table = element("div", "channels", ...headings.map(quiet));
    for (const id of shown) table.append(...this.channel(id));
    if (shown.length < all.length) table.append(quiet(`+${all.length - shown.length} more`));
    return table;
  }

  /** @param {number} id */
  channel(id) {
    const { data, object } = this.trace;
    const channel = this.state.channels[id];
    /** @type {(name: string, queue: Set<number>) => HTMLElement} */
    const waiters = (name, queue) =>
      this.spot(
        `${name} ${id}`,
        ...this.some(queue, queue.size, MOST_IN_CHANNEL, (g) => queue.has(g)),
      );
    const oldest = channel.entered.length - channel.length;
    const values = channel.entered
      .slice(oldest, oldest + MOST_IN_CHANNEL)
      .map((payload) => element("span", "value", payload === 0 ? "•" : data.payloads[payload]));
    const fill = channel.capacity === 0 ? "unbuffered" : `${channel.length} of ${channel.capacity}`;
    const isActive = object[this.event] === id;
    return [
      element(
        "b",
        isActive ? "active" : "",
        data.objects[id],
        quiet(channel.isClosed ? " closed" : ""),
      ),
      waiters("sendq", channel.sendq),
      this.spot(`buffer ${id}`, ...values, quiet(fill)),
      waiters("recvq", channel.recvq),
    ];
  }
}
