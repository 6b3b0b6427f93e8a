// The cursor and the followed goroutine, and the views that show them.
import { Diagram } from "./diagram.js";
import { byId, element, goroutineChip } from "./dom.js";
import { durationText, phrasesOf, sentenceText } from "./sentences.js";
import { SourceView } from "./source.js";
import { MachineState } from "./state.js";
import { Analysis } from "./analysis.js";
import { Timeline } from "./timeline.js";
import { NONE } from "./trace.js";

export class Viewer {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.analysis = new Analysis(trace);
    this.state = new MachineState(trace);
    this.source = new SourceView(trace);
    this.timeline = new Timeline(this.analysis, (step, g) => this.show(step, g || this.followed));
    this.followed = 0;
  }

  get step() {
    return this.state.step;
  }

  /**
   * @param {number} step
   * @param {number} followed
   */
  show(step, followed = this.followed) {
    if (step < this.step) this.state = new MachineState(this.trace);
    if (step > this.step) this.state.advanceTo(step);
    this.followed = followed;
    this.tell();
    this.listNearby();
    this.timeline.showCursor(step, followed);
    this.source.mark(this.trace.site[this.trace.starts[step]]);
    new Diagram(this.state, followed).drawIn(byId("machine"));
    for (const chip of byId("machine").querySelectorAll(`[data-g="${followed}"]`)) {
      chip.classList.add("followed");
    }
  }

  /**
   * Goes on or back, by those steps that concern the followed goroutine if there is one.
   * @param {number} count
   * @returns {boolean} Whether it could go all the way.
   */
  move(count) {
    let step = this.step;
    let left = Math.abs(count);
    for (; left > 0; left--) {
      const next = this.trace.neighbour(step, Math.sign(count), this.followed);
      if (next === NONE) break;
      step = next;
    }
    this.show(step);
    return left === 0;
  }

  tell() {
    const { trace, step, followed } = this;
    byId("sentence").replaceChildren(
      ...phrasesOf(trace, step).map((phrase) =>
        typeof phrase === "string" ? phrase : goroutineChip(trace, phrase.g),
      ),
    );
    const time = durationText(trace.time[trace.starts[step]]);
    const ending =
      step + 1 === trace.stepCount && !trace.data.dropped ? `. ${trace.data.ending}` : "";
    byId("position").textContent = `step ${step} of ${trace.stepCount - 1}, at ${time}${ending}`;
    byId("following").hidden = followed === 0;
    byId("following").textContent = `Following G${followed} ${trace.functionOf(followed)} ✕`;
  }

  listNearby() {
    /** @type {(step: number, direction: number) => number} */
    const beside = (step, direction) =>
      step === NONE ? NONE : this.trace.neighbour(step, direction, this.followed);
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
