// Connects the page's buttons, menus and keys to the viewer.
import { byId, element, quiet } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Player } from "./player.js";
import { summaryOf } from "./summary.js";
import { firstWhere } from "./trace.js";

const PAN_PIXELS = 150;

/** @type {Record<string, string[]>} */
const STATES_IN_LANES = {
  P: ["spinning", "syscall"],
  M: ["spinning", "syscall"],
  G: ["runnable", "parked", "syscall"],
};
const COLLECTOR_STATES = ["collecting", "marking", "sweeping"];

/** @type {Record<string, string>} */
const LEGEND_NAMES = { syscall: "system call", collecting: "pause" };

/** Those with which a pane scrolls. */
const PANE_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", " "];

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
    addEventListener("resize", () => viewer.show());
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
    const hasCollected = this.viewer.analysis.collector.count > 0;
    const states = [...STATES_IN_LANES[group], ...(hasCollected ? COLLECTOR_STATES : [])];
    const swatches = states.flatMap((state) => {
      const swatch = element("i", "");
      swatch.style.backgroundColor = `var(--${state})`;
      return [swatch, LEGEND_NAMES[state] ?? state];
    });
    const signs = Object.entries({ "↷": "wakes", "◆": "steal", "▼": "hand-off" });
    byId("legend").replaceChildren(
      ...swatches,
      ...signs.flatMap(([sign, meaning]) => [element("b", meaning, sign), meaning]),
    );
  }

  /** @param {string} name "steps" or "time". */
  spaceBy(name) {
    /** @type {HTMLSelectElement} */ (byId("axis")).value = name;
    this.viewer.timeline.spaceBy(name);
  }

  /** @param {boolean} isShown */
  showLibrary(isShown) {
    const { viewer } = this;
    viewer.folds.showsLibrary = isShown;
    /** @type {HTMLInputElement} */ (byId("library")).checked = isShown;
    viewer.timeline.showLanes(viewer.timeline.group);
    keepingFocus(() => {
      byId("summary").replaceChildren();
      this.showTab(byId("summary").hidden ? "source" : "summary");
    });
  }

  /** @param {string} name "source" or "summary". */
  showTab(name) {
    const { analysis, source, folds } = this.viewer;
    if (name === "summary" && !byId(name).hasChildNodes())
      byId(name).append(...summaryOf(analysis, source, folds));
    for (const tab of ["source", "summary"]) {
      byId(tab).hidden = tab !== name;
      byId(`${tab}-tab`).setAttribute("aria-selected", String(tab === name));
    }
    this.viewer.show();
  }

  goToEnd() {
    this.player.pause();
    this.viewer.show(this.viewer.trace.stepCount - 1, 0);
    this.viewer.timeline.closeIn();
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
      "go-to-end": () => this.goToEnd(),
      library: () => this.showLibrary(!viewer.folds.showsLibrary),
      "source-tab": () => this.showTab("source"),
      "summary-tab": () => this.showTab("summary"),
      theme: () => this.setTheme(!document.documentElement.classList.contains("dark")),
      help: () => this.guide.showModal(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

    const { isOwn, isOwnObject } = viewer.trace.data;
    byId("library-choice").hidden = !isOwn.includes(0, 1) && !isOwnObject.includes(0, 1);

    const preference = matchMedia("(prefers-color-scheme: dark)");
    preference.addEventListener("change", () => this.setTheme(preference.matches));
    this.setTheme(preference.matches);
  }

  connectMenus() {
    /** @type {Record<string, (choice: string) => void>} */
    const actions = {
      lanes: (group) => this.showLanes(group),
      axis: (name) => this.spaceBy(name),
      speed: () => {}, // The player reads it.
    };
    for (const [id, action] of Object.entries(actions)) {
      const menu = /** @type {HTMLSelectElement} */ (byId(id));
      // After a choice with the mouse, the arrow keys should step, and not change the menu again.
      let isByMouse = false;
      menu.addEventListener("pointerdown", () => (isByMouse = true));
      menu.addEventListener("keydown", () => (isByMouse = false));
      menu.addEventListener("change", () => {
        action(menu.value);
        if (isByMouse) menu.blur();
      });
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
    if (detail > 0 && target.closest("button, input") !== null) {
      /** @type {HTMLElement} */ (target.closest("button, input")).blur();
    }
    const { g: id, step, file, line, list, way = "" } = target.dataset;
    if (id !== undefined) {
      const g = viewer.trace.withId(Number(id));
      viewer.show(viewer.step, g === viewer.followed ? 0 : g);
    } else if (step !== undefined) {
      viewer.show(Number(step));
    } else if (file !== undefined) {
      keepingFocus(() => this.showTab("source"));
      viewer.source.mark({ file, line: Number(line), label: target.textContent ?? "" });
    } else if (way === "library") {
      this.showLibrary(true);
    } else if (list !== undefined) {
      viewer.folds.change(list, way);
      viewer.show();
    }
  }

  /**
   * Whether the element that has the focus has its own use for a key.
   * @param {KeyboardEvent} event
   */
  isForTarget({ key, target }) {
    if (!(target instanceof HTMLElement)) return false;
    if (target.matches("select")) return true;
    if (target.matches(".pane")) return PANE_KEYS.includes(key);
    return key === " " && target.matches("button, input, summary");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { viewer } = this;
    const { timeline } = viewer;
    if (event.ctrlKey || event.metaKey || event.altKey || this.guide.open) return;
    if (event.key === "Escape" && document.activeElement?.matches("select, .pane")) {
      return byId("machine").focus();
    }
    if (this.isForTarget(event)) return;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowright: () => this.step(stride),
      arrowleft: () => this.step(-stride),
      " ": () => this.player.toggle(),
      home: () => viewer.moveToEdge(-1),
      end: () => viewer.moveToEdge(1),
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
      l: () => this.showLibrary(!viewer.folds.showsLibrary),
      "?": () => this.guide.showModal(),
    };
    const action = actions[event.key.toLowerCase()];
    if (action === undefined) return;
    event.preventDefault();
    action();
  }
}
