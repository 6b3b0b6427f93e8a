// The program's source, with one line marked.
import { byId, element } from "./dom.js";

export class SourceView {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.data = trace.data;
    this.panel = byId("source");
    this.file = "";
    this.open(this.data.files[0].name);
  }

  /** @param {number} site */
  textAt(site) {
    const { file, line } = this.data.sites[site];
    return this.linesOf(file)[line - 1]?.trim() ?? "";
  }

  /**
   * Empty for a file that only a //line directive names.
   * @param {string} name
   */
  linesOf(name) {
    return this.data.files.find((file) => file.name === name)?.text.split(/\r?\n/) ?? [];
  }

  /** @param {string} name */
  open(name) {
    if (name === this.file) return;
    this.file = name;
    this.panel.replaceChildren();
    this.linesOf(name).forEach((text, index) => {
      const line = element("div", "", text);
      line.dataset.line = String(index + 1);
      this.panel.append(line);
    });
  }

  /** @param {import("./trace.js").Site} site One with no file marks nothing. */
  mark({ file, line, label }) {
    const { panel } = this;
    byId("file").textContent = label;
    panel.querySelector(".marked")?.classList.remove("marked");
    if (file === "") return;
    this.open(file);
    const marked = panel.children[line - 1];
    if (!(marked instanceof HTMLElement)) return;
    marked.classList.add("marked");
    const top = marked.offsetTop - panel.scrollTop;
    const margin = 2 * marked.offsetHeight;
    if (top < margin || top > panel.clientHeight - margin) {
      panel.scrollTop = marked.offsetTop - panel.clientHeight / 2;
    }
  }
}
