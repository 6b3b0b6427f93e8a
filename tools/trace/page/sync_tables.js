// The diagram's tables of channels and of locks.
import { element, goroutineChip, lineLink, quiet } from "./dom.js";

const MOST_IN_CELL = 6;
const MOST_ROWS = 12;
const MOST_ROWS_IN_FIXED_ORDER = 4;

export class SyncTables {
  /** @param {import("./sketch.js").Sketch} sketch */
  constructor(sketch) {
    this.sketch = sketch;
    this.trace = sketch.trace;
    this.sync = sketch.state.sync;
    const { trace, sync } = this;
    const left = sketch.state.moves.map(({ from }) => from.match(/^(?:sendq|recvq) (\d+)/)?.[1]);
    const awaited = [...sketch.notable].flatMap((g) => sync.waits[g] ?? []);
    /** The objects that this step or a notable goroutine concerns. */
    this.wanted = new Set([
      trace.object[sketch.event],
      ...left.map(Number),
      ...awaited.map((wait) => trace.object[wait]),
    ]);
  }

  /**
   * When there are many rows, those in use come first, and then the newest.
   * @param {string} name
   * @param {string[]} headings
   * @param {number[]} all
   * @param {(id: number) => Set<number>[]} queuesOf
   * @param {(id: number) => HTMLElement[]} cellsOf
   */
  table(name, headings, all, queuesOf, cellsOf) {
    if (all.length === 0) return "";
    const { folds } = this.sketch;
    const listed = all.filter((id) => this.sketch.hasRow(id));
    const wanted = listed.filter((id) => this.wanted.has(id));
    const own = listed.filter((id) => this.trace.data.isOwnObject[id]);
    /** @type {(id: number) => boolean} */
    const isBusy = (id) =>
      queuesOf(id).some((queue) => queue.size > 0) || this.sync.channels[id]?.length > 0;
    const ranked =
      listed.length <= MOST_ROWS_IN_FIXED_ORDER
        ? new Set([...own, ...listed])
        : new Set([...wanted, ...own.filter(isBusy), ...own.reverse(), ...listed.reverse()]);
    const shown = [...ranked].slice(0, folds.lengthOf(name, MOST_ROWS));

    const table = element("div", name, ...(shown.length > 0 ? headings.map(quiet) : []));
    for (const id of shown) table.append(...cellsOf(id));
    const buttons = [
      ...folds.buttons(name, ranked.size - shown.length, ranked.size > MOST_ROWS),
      ...folds.libraryButtons(`library ${name}`, all.length - ranked.size),
    ];
    if (buttons.length > 0) table.append(element("div", "rest", quiet(name), ...buttons));
    return table;
  }

  /**
   * @param {number} id
   * @param {string} note
   */
  title(id, note = "") {
    const isActive = this.trace.object[this.sketch.event] === id;
    return element("b", isActive ? "active" : "", this.trace.data.objects[id], quiet(note));
  }

  /**
   * @param {string} name
   * @param {Set<number>} queue
   */
  waiters(name, queue) {
    return this.sketch.spot(name, this.sketch.goroutines(name, queue, MOST_IN_CELL));
  }

  channels() {
    const { channels } = this.sync;
    return this.table(
      "channels",
      ["channel", "sendq: waiting to send", "buffer, oldest first", "recvq: waiting to receive"],
      Object.keys(channels).map(Number),
      (id) => [channels[id].sendq, channels[id].recvq],
      (id) => [
        this.title(id, channels[id].isClosed ? " closed" : ""),
        this.waiters(`sendq ${id}`, channels[id].sendq),
        this.buffer(id),
        this.waiters(`recvq ${id}`, channels[id].recvq),
      ],
    );
  }

  /** @param {number} id */
  buffer(id) {
    const { sketch } = this;
    const channel = this.sync.channels[id];
    const { length, capacity } = channel;
    const name = `buffer ${id}`;
    const values = sketch.some(name, Array(length).keys(), length, MOST_IN_CELL, [], (index) => {
      const payload = channel.payloadAt(index);
      return element("span", "value", payload === 0 ? "•" : this.trace.data.payloads[payload]);
    });
    const fill = capacity === 0 ? "unbuffered" : `${length} of ${capacity}`;
    return sketch.spot(name, [...values, quiet(fill)]);
  }

  locks() {
    const { sync } = this;
    return this.table(
      "locks",
      ["lock", "held by", "waiting for it"],
      [...sync.locks.keys()].sort((a, b) => a - b),
      (id) => [sync.lock(id).waiters],
      (id) => [
        this.title(id),
        this.holders(id),
        this.waiters(`waiters ${id}`, sync.lock(id).waiters),
      ],
    );
  }

  /** @param {number} id */
  holders(id) {
    const { sketch, trace } = this;
    const { takings } = this.sync.lock(id);
    const name = `holders ${id}`;
    /** @type {(taking: number) => HTMLElement} */
    const draw = (taking) => {
      const g = trace.g[taking];
      const holder = element("span", "pair", goroutineChip(trace, g));
      if (trace.kind(taking) === "ReadLock") holder.append(quiet("to read"));
      if (trace.site[taking] !== 0) {
        holder.append(quiet("since"), lineLink(trace.data.sites[trace.site[taking]]));
      }
      if (sketch.state.spotOfGoroutine(g) === "Ended") holder.append(quiet("and has ended"));
      return holder;
    };
    const wanted = takings.filter((taking) => sketch.notable.has(trace.g[taking]));
    return sketch.spot(
      name,
      sketch.some(name, takings, takings.length, MOST_IN_CELL, wanted, draw),
    );
  }
}
