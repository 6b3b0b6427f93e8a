// What the parts of the diagram share: boxes, goroutines, and lists that show only their front.
import { element, goroutineChip } from "./dom.js";

const MOST_NOTABLE = 100;

/** @typedef {import("./dom.js").Content} Child */

export class Sketch {
  /**
   * @param {import("./state.js").MachineState} state
   * @param {import("./folds.js").Folds} folds
   * @param {number} followed
   */
  constructor(state, folds, followed) {
    const { trace } = state;
    this.state = state;
    this.trace = trace;
    this.folds = folds;
    this.event = trace.starts[state.step];
    /** Shown even if they are far down a long queue, or are the library's. */
    this.notable = new Set([
      followed,
      trace.g[this.event],
      trace.other[this.event],
      ...state.suspects().slice(0, MOST_NOTABLE),
    ]);
    this.notable.delete(0);
  }

  /**
   * Whether a channel or a lock is not folded away. One of the library's is needed to explain a
   * deadlock, or why one of the program's goroutines cannot have a lock.
   * @param {number} object
   */
  hasRow(object) {
    const { isOwn, isOwnObject } = this.trace.data;
    if (this.folds.showsLibrary || isOwnObject[object]) return true;
    const { channels, locks } = this.state.sync;
    const channel = this.state.isDeadlocked ? channels[object] : undefined;
    const queues = [locks.get(object)?.waiters, channel?.sendq, channel?.recvq];
    return queues.some((queue) => queue !== undefined && [...queue].some((g) => isOwn[g]));
  }

  /**
   * @param {string} name
   * @param {Child[]} children
   */
  spot(name, children = []) {
    const box = element("div", "spot");
    for (const child of children) box.append(child);
    box.dataset.spot = name;
    return box;
  }

  /**
   * A goroutine, in the place where it is.
   * @param {number} g
   */
  chip(g) {
    const chip = goroutineChip(this.trace, g);
    chip.dataset.name = this.trace.nameOf(g);
    return chip;
  }

  /**
   * The front of a list, then a button for the rest, then those of the rest that are wanted.
   * @param {string} list Its name.
   * @param {Iterable<number>} members
   * @param {number} size
   * @param {number} usual How many it shows until it is opened.
   * @param {number[]} wanted
   * @param {(member: number) => Child} draw
   * @returns {Child[]}
   */
  some(list, members, size, usual, wanted, draw) {
    const most = this.folds.lengthOf(list, usual);
    const shown = new Set();
    for (const member of members) {
      if (shown.size === most) break;
      shown.add(member);
    }
    for (const member of wanted) shown.add(member);
    const drawn = [...shown].map(draw);
    drawn.splice(most, 0, ...this.folds.buttons(list, size - shown.size, size > usual));
    return drawn;
  }

  /**
   * @param {string} list
   * @param {Iterable<number> & {size: number, has: (g: number) => boolean}} queue
   * @param {number} usual
   * @param {(g: number) => Child} draw
   */
  goroutines(list, queue, usual, draw = (g) => this.chip(g)) {
    const wanted = [...this.notable].filter((g) => queue.has(g));
    return this.some(list, queue, queue.size, usual, wanted, draw);
  }
}
