// The cursor and the followed goroutine, and the views that show them.
import { Analysis } from "./analysis.js";
import { Diagram } from "./diagram.js";
import { byId, element, goroutineChip } from "./dom.js";
import { reportOf } from "./ending.js";
import { keepingFocus } from "./focus.js";
import { Folds } from "./folds.js";
import { durationText, phrasesOf, sentenceText } from "./sentences.js";
import { Sketch } from "./sketch.js";
import { SourceView } from "./source.js";
import { MachineState } from "./state.js";
import { Timeline } from "./timeline.js";
import { NONE } from "./trace.js";

const MOST_IN_GROUP = 6;

export class Viewer {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.analysis = new Analysis(trace);
    this.state = new MachineState(trace);
    this.source = new SourceView(trace);
    this.folds = new Folds();
    this.timeline = new Timeline(this.analysis, this.folds, (step, g) =>
      this.show(step, g || this.followed),
    );
    this.followed = 0;
    this.state.advanceTo(0);
  }

  get step() {
    return this.state.step;
  }

  get isAtEnd() {
    return this.step === this.trace.stepCount - 1;
  }

  /**
   * @param {number} step
   * @param {number} followed
   */
  show(step = this.step, followed = this.followed) {
    if (step < this.step) this.state = new MachineState(this.trace);
    if (step > this.step) this.state.advanceTo(step);
    this.followed = followed;
    keepingFocus(() => {
      this.tell();
      this.listNearby();
      this.showReport();
      this.source.mark(this.trace.data.sites[this.site()]);
      new Diagram(new Sketch(this.state, this.folds, followed)).drawIn(byId("machine"));
    });
    this.timeline.showCursor(step, followed);
    const id = this.trace.data.ids[followed];
    for (const chip of byId("machine").querySelectorAll(`[data-g="${id}"]`)) {
      chip.classList.add("followed");
    }
  }

  /** A deadlock has no line of its own, so it takes that of a goroutine that is stuck. */
  site() {
    const { trace, state } = this;
    if (!state.isDeadlocked) return trace.site[trace.starts[this.step]];
    const g = this.followed || state.suspects()[0];
    return g === undefined ? 0 : trace.site[state.arrival[g]];
  }

  /**
   * The nearest step in `direction` that concerns the followed goroutine, if there is one, and is
   * not folded away as the library's. NONE at the end.
   * @param {number} step
   * @param {number} direction 1 or -1.
   */
  neighbour(step, direction) {
    const { trace, followed } = this;
    const skipsLibrary = !this.folds.showsLibrary && (followed === 0 || trace.data.isOwn[followed]);
    for (let next = step + direction; next >= 0 && next < trace.stepCount; next += direction) {
      if (followed !== 0 && !trace.concerns(next, followed)) continue;
      if (!skipsLibrary || !trace.isLibraryStep(next)) return next;
    }
    return NONE;
  }

  /**
   * Goes on or back by neighbours.
   * @param {number} count
   * @returns {boolean} Whether it could go all the way.
   */
  move(count) {
    let step = this.step;
    let left = Math.abs(count);
    for (; left > 0; left--) {
      const next = this.neighbour(step, Math.sign(count));
      if (next === NONE) break;
      step = next;
    }
    this.show(step);
    return left === 0;
  }

  /** @param {number} direction -1 for the first step that `move` can reach, and 1 for the last. */
  moveToEdge(direction) {
    const edge = this.neighbour(direction < 0 ? -1 : this.trace.stepCount, -direction);
    if (edge !== NONE) this.show(edge);
  }

  /**
   * "G4, G5 and G6", or the first few and a button.
   * @param {number[]} members
   */
  drawGroup(members) {
    const isLong = members.length > MOST_IN_GROUP;
    const shown = isLong
      ? members.slice(0, this.folds.lengthOf("group", MOST_IN_GROUP - 1))
      : members;
    const hidden = members.length - shown.length;
    const listed = shown.flatMap((g, i) => [
      i + 1 === members.length ? " and " : ", ",
      goroutineChip(this.trace, g),
    ]);
    const buttons = this.folds.buttons("group", hidden, isLong, `and ${hidden} more`);
    return [...listed.slice(1), ...buttons.flatMap((button) => [" ", button])];
  }

  tell() {
    const { trace, step, followed } = this;
    byId("sentence").replaceChildren(
      ...phrasesOf(trace, step).flatMap((phrase) =>
        typeof phrase === "string" ? [phrase] : this.drawGroup(phrase),
      ),
    );
    const time = durationText(trace.startTime + trace.time[trace.starts[step]]);
    const ending = this.isAtEnd ? `. ${trace.data.ending.summary}` : "";
    byId("position").textContent = `step ${step} of ${trace.stepCount - 1}, at ${time}${ending}`;
    byId("following").hidden = followed === 0;
    byId("following").textContent =
      `Following ${trace.nameOf(followed)} ${trace.functionOf(followed)} ✕`;
  }

  showReport() {
    const report = byId("report");
    report.hidden = !this.isAtEnd || this.trace.data.ending.report === "";
    if (!report.hidden && !report.hasChildNodes()) report.append(...reportOf(this.trace));
    byId("nearby").hidden = !report.hidden || byId("source").hidden;
  }

  listNearby() {
    /** @type {(step: number, direction: number) => number} */
    const beside = (step, direction) => (step === NONE ? NONE : this.neighbour(step, direction));
    const [before, after] = [beside(this.step, -1), beside(this.step, 1)];
    const items = [beside(before, -1), before, this.step, after, beside(after, 1)].map((step) => {
      const item = element("li", step === this.step ? "current" : "");
      if (step === NONE) return item;
      item.title = item.textContent = sentenceText(this.trace, step);
      item.dataset.step = String(step);
      return item;
    });
    byId("nearby").replaceChildren(...items);
  }
}
