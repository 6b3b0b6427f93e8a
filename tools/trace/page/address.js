// Keeps the viewer's position in the page's address, so that a reload or a link comes back to it.

// Browsers refuse a page that changes its address more than about 200 times in ten seconds.
const MOST_AT_ONCE = 50;
const MILLISECONDS_EACH = 100;

export class Address {
  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.controls = controls;
    this.viewer = controls.viewer;
    /** Changes that were made lately. One is forgotten in each MILLISECONDS_EACH. */
    this.recent = 0;
    this.isRestoring = false;
    this.restore();
    this.viewer.timeline.onChange = () => this.save();
    addEventListener("hashchange", () => this.restore());
  }

  // The address may be that of an earlier trace in the same file, or be mistyped.
  restore() {
    const { controls, viewer } = this;
    const { trace, timeline } = viewer;
    const fields = new URLSearchParams(location.hash.slice(1));
    /** @type {(name: string, otherwise: number) => number} */
    const number = (name, otherwise) =>
      /^\d{1,15}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : otherwise;

    this.isRestoring = true;
    controls.showLibrary(fields.has("library"));
    controls.showLanes(["M", "G"].find((group) => group === fields.get("lanes")) ?? "P");
    controls.spaceBy(fields.get("axis") === "time" ? "time" : "steps");
    timeline.view(number("from", 0), number("width", timeline.length));
    const step = Math.min(number("step", trace.firstRun), trace.stepCount - 1);
    viewer.show(step, trace.withId(number("follow", 0)));
    this.isRestoring = false;
  }

  get hash() {
    const { trace, timeline, step, followed, folds } = this.viewer;
    const fields = new URLSearchParams({ step: String(step) });
    if (followed !== 0) fields.set("follow", String(trace.data.ids[followed]));
    if (folds.showsLibrary) fields.set("library", "shown");
    if (timeline.group !== "P") fields.set("lanes", timeline.group);
    if (timeline.axis === trace.time) fields.set("axis", "time");
    if (timeline.to - timeline.from < timeline.length) {
      fields.set("from", timeline.from.toFixed());
      fields.set("width", (timeline.to - timeline.from).toFixed());
    }
    return `#${fields}`;
  }

  save() {
    if (this.isRestoring || this.recent === MOST_AT_ONCE || this.hash === location.hash) return;
    history.replaceState(null, "", this.hash);
    if (this.recent++ === 0) this.forgetLater();
  }

  forgetLater() {
    setTimeout(() => {
      const wasFull = this.recent-- === MOST_AT_ONCE;
      if (this.recent > 0) this.forgetLater();
      if (wasFull) this.save();
    }, MILLISECONDS_EACH);
  }
}
