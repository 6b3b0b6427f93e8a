// Paints one frame of the timeline. Its work grows with the pixels, not with the events: where
// many spans share a pixel it paints the first, and searches for the first of the next pixel.
import { tintOf } from "./dom.js";
import { SPAN_STATES } from "./analysis.js";
import { firstWhere, NONE } from "./trace.js";

export const COLLECTOR = -2; // The id of its lane, among Ps, Ms or Gs.
export const GUTTER = 64;
export const RULER_HEIGHT = 18;
export const LANE_HEIGHT = 24;

const MOST_WAKE_ARROWS = 200;
const LANDMARK_SIGNS = { steal: "◆", "hand-off": "▼" };

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./timeline.js").Timeline} timeline
   */
  constructor(context, timeline) {
    this.context = context;
    this.timeline = timeline;
    this.trace = timeline.analysis.trace;
    this.axis = timeline.axis;
    this.width = context.canvas.clientWidth;
    this.height = context.canvas.clientHeight;
    this.scroll = timeline.scroller.scrollTop;
    this.scale = (this.width - GUTTER) / (timeline.to - timeline.from);
    const style = getComputedStyle(context.canvas);
    const names = [
      ...SPAN_STATES,
      "panel",
      "well",
      "line",
      "ink",
      "quiet",
      "accent",
      "stripe",
      "g-lightness",
    ];
    this.colours = Object.fromEntries(
      names.map((name) => [name, style.getPropertyValue(`--${name}`)]),
    );
    this.stripes = this.makeStripes();
  }

  /** Laid over every span but a running goroutine's, whose colour may be any. */
  makeStripes() {
    const size = 6;
    const tile = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    pen.fillStyle = this.colours.stripe;
    for (let x = 0; x < size; x++) pen.fillRect(x, size - 1 - x, 1, 1);
    return /** @type {CanvasPattern} */ (this.context.createPattern(tile, "repeat"));
  }

  paint() {
    const { context, timeline } = this;
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    const first = Math.floor(this.scroll / LANE_HEIGHT);
    const ids = timeline.ids.slice(first, first + Math.ceil(this.height / LANE_HEIGHT) + 1);
    for (const id of ids) this.paintLane(id);
    this.paintWakes();
    this.paintLandmarks();
    this.fill("panel", 0, 0, GUTTER, this.height);
    for (const id of ids) this.write("ink", timeline.nameOf(id), 8, this.middleOf(id));
    this.paintRuler();
    const x = this.xOf(this.trace.starts[timeline.cursor]);
    if (x >= GUTTER - 1) this.fill("accent", x - 1, 0, 2, this.height);
  }

  /** @param {number} event */
  xOf(event) {
    return GUTTER + (this.axis[event] - this.timeline.from) * this.scale;
  }

  /** @param {number} x */
  positionAt(x) {
    return this.timeline.from + (x - GUTTER) / this.scale;
  }

  /**
   * NaN, at which a canvas draws nothing, for a lane that is not shown.
   * @param {number} id
   */
  middleOf(id) {
    const row = this.timeline.rows.get(id) ?? NaN;
    return RULER_HEIGHT + (row + 0.5) * LANE_HEIGHT - this.scroll;
  }

  /** @type {(ink: string | CanvasPattern, x: number, y: number, w: number, h: number) => void} */
  fill(ink, x, y, width, height) {
    this.context.fillStyle = typeof ink === "string" ? (this.colours[ink] ?? ink) : ink;
    this.context.fillRect(x, y, width, height);
  }

  /** @type {(colour: string, text: string, x: number, y: number) => void} */
  write(colour, text, x, y) {
    this.context.fillStyle = this.colours[colour];
    this.context.fillText(text, x, y);
  }

  /** @param {number} id */
  paintLane(id) {
    const { timeline, context } = this;
    const lane = timeline.lane(id);
    const middle = this.middleOf(id);
    const [top, height] = [middle - LANE_HEIGHT / 2 + 3, LANE_HEIGHT - 6];
    this.fill("line", GUTTER, middle, this.width, 1);
    for (let span = lane.firstAfter(this.axis, timeline.from); span < lane.count;) {
      const [start, end, g, stateIndex] = lane.spans.slice(span * 4, span * 4 + 4);
      const left = Math.floor(Math.max(GUTTER, this.xOf(start)));
      if (left > this.width) break;
      const right = Math.max(left + 1, Math.floor(Math.min(this.width + 1, this.xOf(end))));
      const width = right - left;
      const state = SPAN_STATES[stateIndex];
      const colour =
        state === "running"
          ? `hsl(${tintOf(this.trace, g)} ${this.colours["g-lightness"]})`
          : state;
      context.globalAlpha = timeline.followed === 0 || timeline.followed === g ? 1 : 0.3;
      this.fill(colour, left, top, width > 3 ? width - 1 : width, height);
      if (state !== "running" && width > 3) this.fill(this.stripes, left, top, width - 1, height);
      if (width > 20) this.label(g, this.detailOf(start, g, state), left + 4, middle, width - 6);
      context.globalAlpha = 1;
      span = Math.max(span + 1, lane.firstAfter(this.axis, this.positionAt(right + 0.5)));
    }
  }

  /** @type {(start: number, g: number, state: string) => string} */
  detailOf(start, g, state) {
    const { trace } = this;
    if (state === "running") return trace.functionOf(g);
    if (state === "syscall") return "in a system call";
    if (trace.kind(start) === "MarkStart") return trace.data.markRoles[trace.value[start]];
    return trace.phase(start) ?? state;
  }

  /** @type {(g: number, detail: string, x: number, y: number, room: number) => void} */
  label(g, detail, x, y, room) {
    const name = g === 0 || this.timeline.group === "G" ? "" : this.trace.nameOf(g);
    const fitting = [`${name} ${detail}`.trim(), name].find(
      (text) => this.context.measureText(text).width <= room,
    );
    if (fitting) this.write("ink", fitting, x, y + 0.5);
  }

  /**
   * @param {number} event
   * @param {Int32Array} goroutines Which of the event's goroutines has the lane, among Gs.
   */
  laneOf(event, goroutines) {
    return { P: this.trace.p, M: this.trace.m }[this.timeline.group]?.[event] ?? goroutines[event];
  }

  /**
   * The index of the first of some events that is at or after `x`.
   * @param {number[]} events
   * @param {number} x
   */
  firstFrom(events, x) {
    const position = this.positionAt(x);
    return firstWhere(events.length, (index) => this.axis[events[index]] >= position);
  }

  // Too many would hide the lanes, so they appear on zooming in.
  paintWakes() {
    const { trace, timeline } = this;
    const { wakes, wakeRuns } = timeline.analysis;
    const [first, end] = [this.firstFrom(wakes, GUTTER), this.firstFrom(wakes, this.width)];
    if (end - first > MOST_WAKE_ARROWS) return;
    for (let index = Math.max(0, first - MOST_WAKE_ARROWS); index < end; index++) {
      const [wake, run] = [wakes[index], wakeRuns[index]];
      const isShown = [0, trace.g[wake], trace.other[wake]].includes(timeline.followed);
      if (run === NONE || !isShown || this.xOf(run) < GUTTER) continue;
      const [from, to] = [this.laneOf(wake, trace.other), this.laneOf(run, trace.g)];
      this.arrow("ink", this.xOf(wake), this.middleOf(from), this.xOf(run), this.middleOf(to));
    }
  }

  /** @type {(colour: string, x1: number, y1: number, x2: number, y2: number) => void} */
  arrow(colour, x1, y1, x2, y2) {
    const { context } = this;
    if (Number.isNaN(y1 + y2)) return;
    const isLevel = y1 === y2;
    if (isLevel) y1 = y2 += LANE_HEIGHT / 4; // Under the labels.
    const [bendX, bendY] = [(x1 + x2) / 2, isLevel ? y1 + LANE_HEIGHT / 2 : (y1 + y2) / 2];
    const angle = Math.atan2(y2 - bendY, x2 - bendX);
    context.strokeStyle = context.fillStyle = this.colours[colour];
    context.beginPath();
    context.moveTo(x1, y1);
    context.quadraticCurveTo(bendX, bendY, x2, y2);
    context.stroke();
    context.beginPath();
    context.moveTo(x2, y2);
    for (const turn of [-0.45, 0.45]) {
      context.lineTo(x2 - 6 * Math.cos(angle + turn), y2 - 6 * Math.sin(angle + turn));
    }
    context.fill();
  }

  paintLandmarks() {
    const { trace, timeline, context } = this;
    const spacing = 9;
    context.textAlign = "center";
    for (const [name, sign] of Object.entries(LANDMARK_SIGNS)) {
      const events = timeline.analysis.landmarks.get(name) ?? [];
      for (let index = this.firstFrom(events, GUTTER); index < events.length;) {
        const event = events[index];
        const x = this.xOf(event);
        if (x > this.width) break;
        const lane = this.laneOf(event, trace.g);
        this.write("accent", sign, x, this.middleOf(lane) - (name === "steal" ? 0 : 8));
        if (name === "steal" && timeline.group === "P") {
          const [from, to] = [this.middleOf(trace.value[event]), this.middleOf(lane)];
          this.arrow("accent", x, from, x, to + Math.sign(from - to) * 4);
        }
        index = Math.max(index + 1, this.firstFrom(events, x + spacing));
      }
    }
    context.textAlign = "start";
  }

  paintRuler() {
    const { timeline } = this;
    this.fill("well", 0, 0, this.width, RULER_HEIGHT);
    const least = Math.max(1, 110 / this.scale);
    const power = 10 ** Math.floor(Math.log10(least));
    const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const origin = this.axis === this.trace.time ? this.trace.startTime : 0;
    const first = Math.ceil((origin + timeline.from) / gap) * gap - origin;
    for (let tick = first; tick <= timeline.to; tick += gap) {
      const x = GUTTER + (tick - timeline.from) * this.scale;
      this.fill("quiet", x, 3, 1, RULER_HEIGHT - 3);
      this.write("quiet", timeline.describe(tick), x + 4, RULER_HEIGHT / 2 + 1);
    }
  }
}
