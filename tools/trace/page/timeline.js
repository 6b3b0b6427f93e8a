// The timeline's view: which lanes and which stretch it shows, and the mouse's hold on them.
import { byId } from "./dom.js";
import { COLLECTOR, GUTTER, LANE_HEIGHT, Painter, RULER_HEIGHT } from "./painter.js";
import { firstWhere } from "./trace.js";

const NARROWEST_VIEW = 8; // Steps or nanoseconds.
const STEPS_IN_CLOSE_VIEW = 120;
const DRAG_PIXELS = 4;
const MOST_LANES_READ_OUT = 50;

export class Timeline {
  /**
   * @param {import("./analysis.js").Analysis} analysis
   * @param {import("./folds.js").Folds} folds
   * @param {(step: number, g: number) => void} onPick For a click; `g` is zero beside any span.
   */
  constructor(analysis, folds, onPick) {
    this.analysis = analysis;
    this.folds = folds;
    this.onPick = onPick;
    /** Told of every change to what it shows, the cursor included. */
    this.onChange = () => {};
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    this.scroller = byId("lane-scroller");
    this.group = "P";
    /** The ids of the lanes, from the top. @type {number[]} */
    this.ids = [];
    /** By id: the row of each lane that is shown. @type {Map<number, number>} */
    this.rows = new Map();
    /** The position of each event. */
    this.axis = analysis.trace.stepOf;
    this.from = 0;
    this.to = this.length;
    this.cursor = 0;
    this.followed = 0;
    this.isDue = false;
    this.listen();
  }

  get length() {
    return Math.max(NARROWEST_VIEW, this.axis[this.analysis.trace.count]);
  }

  get cursorPosition() {
    return this.axis[this.analysis.trace.starts[this.cursor]];
  }

  /** @param {number} position */
  describe(position) {
    if (this.axis === this.analysis.trace.stepOf) return `step ${Math.round(position)}`;
    return `${Math.round(this.analysis.trace.startTime + position) / 1e6} ms`;
  }

  /** @param {number} id */
  lane(id) {
    return id === COLLECTOR ? this.analysis.collector : this.analysis.lanes[this.group][id];
  }

  /** @param {number} id */
  nameOf(id) {
    if (id === COLLECTOR) return "collector";
    return this.group === "G" ? this.analysis.trace.nameOf(id) : `${this.group}${id}`;
  }

  goroutinesShown() {
    const { own, library } = this.analysis.goroutines();
    return own.concat(library.filter((g) => this.folds.showsLibrary || g === this.followed));
  }

  /** @param {string} group "P", "M" or "G". */
  showLanes(group) {
    this.group = group;
    const { lanes, collector } = this.analysis;
    const ids = group === "G" ? this.goroutinesShown() : Object.keys(lanes[group]).map(Number);
    this.ids = collector.count > 0 ? [COLLECTOR].concat(ids) : ids;
    this.rows = new Map(this.ids.map((id, row) => [id, row]));
    const names = this.ids.slice(0, MOST_LANES_READ_OUT).map((id) => this.nameOf(id));
    this.canvas.setAttribute("aria-label", `Lanes: ${names.join(", ")}`);
    byId("lane-space").style.height = `${RULER_HEIGHT + this.ids.length * LANE_HEIGHT + 2}px`;
    this.revealFollowed();
    this.repaint();
  }

  /** @param {string} name "steps" or "time". */
  spaceBy(name) {
    this.axis = name === "time" ? this.analysis.trace.time : this.analysis.trace.stepOf;
    this.fit();
  }

  /**
   * @param {number} step
   * @param {number} followed
   */
  showCursor(step, followed) {
    const isNewlyFollowed = followed !== this.followed;
    [this.cursor, this.followed] = [step, followed];
    if (isNewlyFollowed && this.group === "G") this.showLanes(this.group);
    const width = this.to - this.from;
    const isInView = this.cursorPosition >= this.from && this.cursorPosition <= this.to;
    this.view(isInView ? this.from : this.cursorPosition - width / 2, width);
  }

  revealFollowed() {
    if (this.group !== "G" || this.followed === 0) return;
    const top = this.ids.indexOf(this.followed) * LANE_HEIGHT;
    const room = this.scroller.clientHeight - RULER_HEIGHT - LANE_HEIGHT;
    this.scroller.scrollTop = Math.min(top, Math.max(this.scroller.scrollTop, top - room));
  }

  /**
   * @param {number} from
   * @param {number} width
   */
  view(from, width) {
    const shown = Math.min(Math.max(width, NARROWEST_VIEW), this.length);
    this.from = Math.min(Math.max(from, 0), this.length - shown);
    this.to = this.from + shown;
    byId("range").textContent = `${this.describe(this.from)} to ${this.describe(this.to)}`;
    this.repaint();
  }

  fit() {
    this.view(0, this.length);
  }

  /** Centres the cursor, near enough to tell its neighbours apart. */
  closeIn() {
    const { starts, stepCount } = this.analysis.trace;
    const first = starts[Math.max(0, this.cursor - STEPS_IN_CLOSE_VIEW / 2)];
    const last = starts[Math.min(stepCount, this.cursor + STEPS_IN_CLOSE_VIEW / 2)];
    const width = Math.min(this.to - this.from, this.axis[last] - this.axis[first]);
    this.view(this.cursorPosition - width / 2, width);
  }

  /**
   * @param {number} factor Above one to zoom in.
   * @param {number} anchor The position that stays put.
   */
  zoom(factor, anchor = Math.min(Math.max(this.cursorPosition, this.from), this.to)) {
    const old = this.to - this.from;
    const width = Math.max(old / factor, NARROWEST_VIEW);
    this.view(anchor - ((anchor - this.from) * width) / old, width);
  }

  /** @param {number} pixels */
  pan(pixels) {
    this.view(
      this.from + this.positionAt(GUTTER + pixels) - this.positionAt(GUTTER),
      this.to - this.from,
    );
  }

  /** @param {number} x */
  positionAt(x) {
    return this.from + ((x - GUTTER) / (this.canvas.clientWidth - GUTTER)) * (this.to - this.from);
  }

  repaint() {
    this.onChange();
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      const { canvas } = this;
      const height = Math.min(byId("lane-space").clientHeight, this.scroller.clientHeight);
      canvas.style.height = `${height}px`;
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = height * devicePixelRatio;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.scale(devicePixelRatio, devicePixelRatio);
      new Painter(context, this).paint();
    });
  }

  /** @param {MouseEvent} click */
  pick({ offsetX, offsetY }) {
    const { trace } = this.analysis;
    const row = Math.floor((offsetY - RULER_HEIGHT + this.scroller.scrollTop) / LANE_HEIGHT);
    const id = offsetY < RULER_HEIGHT ? undefined : this.ids[row];
    const isGoroutine = this.group === "G" && id !== undefined && id !== COLLECTOR;
    if (offsetX < GUTTER) return this.onPick(this.cursor, isGoroutine ? id : 0);

    const position = this.positionAt(offsetX);
    const after = firstWhere(trace.count, (event) => this.axis[event] > position);
    let g = 0;
    if (id !== undefined) {
      const lane = this.lane(id);
      const at = lane.firstAfter(this.axis, position) * 4;
      if (this.axis[lane.spans[at]] <= position) g = lane.spans[at + 2];
    }
    this.onPick(trace.stepOf[Math.max(0, after - 1)], g);
  }

  listen() {
    const { canvas, scroller } = this;
    let dragged = 0;
    let last = { clientX: 0, clientY: 0 };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      [dragged, last] = [0, event];
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const [x, y] = [last.clientX - event.clientX, last.clientY - event.clientY];
      [dragged, last] = [dragged + Math.hypot(x, y), event];
      scroller.scrollTop += y;
      this.pan(x);
    });
    canvas.addEventListener("click", (event) => {
      if (dragged < DRAG_PIXELS) this.pick(event);
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
          this.pan(event.deltaX || event.deltaY);
        } else {
          this.zoom(
            Math.exp(-event.deltaY / 300),
            this.positionAt(Math.max(GUTTER, event.offsetX)),
          );
        }
      },
      { passive: false },
    );
    scroller.addEventListener("scroll", () => this.repaint());
    new ResizeObserver(() => this.repaint()).observe(scroller);
  }
}
