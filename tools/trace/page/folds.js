// What the reader has unfolded: long lists, and all that belongs to the library.
import { element } from "./dom.js";

const OPENED_AT_ONCE = 1000;

export class Folds {
  constructor() {
    this.showsLibrary = false;
    /** By list: how many more than usual it shows. @type {Map<string, number>} */
    this.extra = new Map();
  }

  /**
   * @param {string} list
   * @param {number} usual
   */
  lengthOf(list, usual) {
    return usual + (this.extra.get(list) ?? 0);
  }

  /**
   * @param {string} list
   * @param {string} way "more" or "fewer".
   */
  change(list, way) {
    this.extra.set(list, way === "more" ? this.lengthOf(list, OPENED_AT_ONCE) : 0);
  }

  /**
   * The buttons that open a list further and close it again, where they would do anything.
   * @param {string} list
   * @param {number} hidden
   * @param {boolean} isLong Whether it has more than it usually shows.
   */
  buttons(list, hidden, isLong, label = `+${hidden} more`) {
    /** @type {(way: string, text: string) => HTMLElement} */
    const button = (way, text) => {
      const made = element("button", "fold", text);
      Object.assign(made.dataset, { list, way });
      return made;
    };
    return [
      ...(hidden > 0 ? [button("more", label)] : []),
      ...(isLong && this.lengthOf(list, 0) > 0 ? [button("fewer", "fewer")] : []),
    ];
  }

  /**
   * Stands for what is folded away as the library's, if anything is.
   * @param {string} list
   * @param {number} hidden
   */
  libraryButtons(list, hidden) {
    if (hidden === 0) return [];
    const button = element("button", "fold", `+${hidden} of the library's`);
    Object.assign(button.dataset, { list, way: "library" });
    return [button];
  }
}
