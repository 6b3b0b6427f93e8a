// Connects the page's buttons, menus and keys to the viewer.
import { byId, element, quiet } from "./dom.js";
import { Player } from "./player.js";
import { summaryOf } from "./summary.js";
import { firstWhere } from "./trace.js";

const PAN_PIXELS = 150;

/** @type {Record<string, string[]>} */
const STATES_IN_LANES = {
  P: ["spinning", "syscall", "collecting"],
  M: ["spinning", "syscall", "collecting"],
  G: ["runnable", "parked", "syscall"],
};

export class Controls {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.player = new Player(viewer);
    this.guide = /** @type {HTMLDialogElement} */ (byId("guide"));
    this.connectButtons();
    this.connectMenus();
    this.addLandmarks();
    document.addEventListener("click", (event) => this.onClick(event));
    document.addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("resize", () => viewer.show(viewer.step));
  }

  /** @param {number} count */
  step(count) {
    this.player.pause();
    this.viewer.move(count);
  }

  /** @param {boolean} isDark */
  setTheme(isDark) {
    document.documentElement.classList.toggle("dark", isDark);
    this.viewer.timeline.repaint();
  }

  /** @param {string} group */
  showLanes(group) {
    /** @type {HTMLSelectElement} */ (byId("lanes")).value = group;
    this.viewer.timeline.showLanes(group);
    const swatches = STATES_IN_LANES[group].flatMap((state) => {
      const swatch = element("i", "");
      swatch.style.backgroundColor = `var(--${state})`;
      return [swatch, state === "syscall" ? "system call" : state];
    });
    const signs = Object.entries({ "↷": "wakes", "◆": "steal", "▼": "hand-off" });
    byId("legend").replaceChildren(
      ...swatches,
      ...signs.flatMap(([sign, meaning]) => [element("b", meaning, sign), meaning]),
    );
  }

  /** @param {string} name "source" or "summary". */
  showTab(name) {
    const { analysis, source } = this.viewer;
    if (name === "summary" && !byId(name).hasChildNodes())
      byId(name).append(...summaryOf(analysis, source));
    for (const tab of ["source", "summary"]) {
      byId(tab).hidden = tab !== name;
      byId(`${tab}-tab`).ariaSelected = String(tab === name);
    }
    byId("nearby").hidden = name !== "source";
    this.viewer.show(this.viewer.step);
  }

  connectButtons() {
    const { viewer } = this;
    const actions = {
      back: () => this.step(-1),
      step: () => this.step(1),
      play: () => this.player.toggle(),
      "zoom-in": () => viewer.timeline.zoom(2),
      "zoom-out": () => viewer.timeline.zoom(1 / 2),
      fit: () => viewer.timeline.fit(),
      following: () => viewer.show(viewer.step, 0),
      "source-tab": () => this.showTab("source"),
      "summary-tab": () => this.showTab("summary"),
      theme: () => this.setTheme(!document.documentElement.classList.contains("dark")),
      help: () => this.guide.showModal(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

    const preference = matchMedia("(prefers-color-scheme: dark)");
    preference.addEventListener("change", () => this.setTheme(preference.matches));
    this.setTheme(preference.matches);
  }

  connectMenus() {
    /** @type {Record<string, (choice: string) => void>} */
    const actions = {
      lanes: (group) => this.showLanes(group),
      axis: (name) => this.viewer.timeline.spaceBy(name),
    };
    for (const [id, action] of Object.entries(actions)) {
      const menu = /** @type {HTMLSelectElement} */ (byId(id));
      menu.addEventListener("change", () => action(menu.value));
      action(menu.value);
    }
  }

  addLandmarks() {
    const { viewer } = this;
    const { starts, stepOf } = viewer.trace;
    for (const [name, events] of viewer.analysis.landmarks) {
      if (events.length === 0) continue;
      const button = element("button", "", name, quiet(` ×${events.length}`));
      button.addEventListener("click", () => {
        const next = firstWhere(events.length, (index) => events[index] > starts[viewer.step]);
        this.player.pause();
        viewer.show(stepOf[events[next % events.length]]);
        viewer.timeline.closeIn();
      });
      byId("landmarks").append(button);
    }
    if (byId("landmarks").hasChildNodes()) byId("landmarks").prepend(quiet("Go to the next"));
  }

  /** @param {MouseEvent} event */
  onClick({ target, detail }) {
    const { viewer } = this;
    if (!(target instanceof HTMLElement)) return;
    // After a click of the mouse, the space bar should play, and not press that button again.
    if (detail > 0) target.closest("button")?.blur();
    const { g, step, site } = target.dataset;
    if (g !== undefined) viewer.show(viewer.step, Number(g) === viewer.followed ? 0 : Number(g));
    if (step !== undefined) viewer.show(Number(step));
    if (site !== undefined) {
      this.showTab("source");
      viewer.source.mark(Number(site));
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { viewer } = this;
    const { timeline } = viewer;
    if (event.ctrlKey || event.metaKey || event.altKey || this.guide.open) return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowright: () => this.step(stride),
      arrowleft: () => this.step(-stride),
      " ": () => this.player.toggle(),
      home: () => viewer.show(0),
      end: () => viewer.show(viewer.trace.stepCount - 1),
      escape: () => viewer.show(viewer.step, 0),
      "+": () => timeline.zoom(2),
      "=": () => timeline.zoom(2),
      "-": () => timeline.zoom(1 / 2),
      0: () => timeline.fit(),
      a: () => timeline.pan(-PAN_PIXELS),
      d: () => timeline.pan(PAN_PIXELS),
      p: () => this.showLanes("P"),
      m: () => this.showLanes("M"),
      g: () => this.showLanes("G"),
      "?": () => this.guide.showModal(),
    };
    const action = actions[event.key.toLowerCase()];
    if (action === undefined) return;
    event.preventDefault();
    action();
  }
}
