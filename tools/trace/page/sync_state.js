// The channels and locks of a MachineState: what is in them, who waits for them and who holds them.

class Channel {
  /** @param {number} capacity */
  constructor(capacity) {
    this.capacity = capacity;
    this.isClosed = false;
    /** Every payload that has entered the buffer. The last `length` are there. @type {number[]} */
    this.entered = [];
    this.length = 0;
    /** @type {Set<number>} */
    this.sendq = new Set();
    /** @type {Set<number>} */
    this.recvq = new Set();
  }

  /**
   * Zero if it is not known, as for the oldest of a huge buffer that was filled by dropped events.
   * @param {number} index From the oldest.
   */
  payloadAt(index) {
    return this.entered[this.entered.length - this.length + index] ?? 0;
  }
}

class HeldLock {
  constructor() {
    /** The events in which it was taken. Readers may be many. @type {number[]} */
    this.takings = [];
    /** @type {Set<number>} */
    this.waiters = new Set();
  }
}

export class SyncState {
  /** @param {import("./trace.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** By object. @type {Channel[]} */
    this.channels = [];
    /** By object: those that are held or waited for. @type {Map<number, HeldLock>} */
    this.locks = new Map();
    /**
     * By goroutine: the events by which it joined the queues that it is in.
     * @type {(number[] | undefined)[]}
     */
    this.waits = new Array(trace.gCount);
    /** Those that have left a channel's queue, and are still to be woken. @type {Set<number>} */
    this.served = new Set();
    this.waitsForLock = trace.data.waitReasons.map((reason) => reason.includes("Mutex"));
  }

  /**
   * The name of the queue that a goroutine joined in some event.
   * @param {number} wait
   */
  spotOf(wait) {
    const { trace } = this;
    const queue = trace.kind(wait) === "Park" ? "waiters" : ["recvq", "sendq"][trace.value[wait]];
    return `${queue} ${trace.object[wait]}`;
  }

  /** @param {number} wait */
  queueOf(wait) {
    const { trace } = this;
    if (trace.kind(wait) === "Park") return this.lock(trace.object[wait]).waiters;
    const channel = this.channels[trace.object[wait]];
    return trace.value[wait] === 1 ? channel.sendq : channel.recvq;
  }

  /**
   * The goroutines that an event, which is yet to be applied, takes out of a channel's queues.
   * @param {number} i
   */
  servedBy(i) {
    const { trace } = this;
    const kind = trace.kind(i);
    const channel = this.channels[trace.object[i]];
    if (kind === "ChannelClose") return [...channel.recvq, ...channel.sendq];
    return kind.startsWith("Channel") && trace.other[i] !== 0 ? [trace.other[i]] : [];
  }

  /** The goroutines that hold a lock for which another waits. */
  blockers() {
    return [...this.locks.values()]
      .filter((lock) => lock.waiters.size > 0)
      .flatMap((lock) => lock.takings.map((taking) => this.trace.g[taking]));
  }

  /** @param {number} i */
  apply(i) {
    const { trace } = this;
    const kind = trace.kind(i);
    const id = trace.object[i];
    switch (kind) {
      case "Ready":
        this.leaveQueues(trace.g[i]);
        this.served.delete(trace.g[i]);
        break;
      case "Park":
        if (id !== 0 && this.waitsForLock[trace.value[i]]) this.join(i);
        break;
      case "ChannelMake":
        this.channels[id] = new Channel(trace.value[i]);
        break;
      case "ChannelWait":
        this.join(i);
        break;
      case "ChannelClose":
        this.serve(i);
        this.channels[id].isClosed = true;
        break;
      case "ChannelSend":
      case "ChannelReceive":
      case "ChannelDrain":
        this.serve(i);
        // A receive that releases a sender refills the buffer with that sender's value.
        if ((kind === "ChannelSend") === (trace.other[i] === 0) && trace.value[i] > 0) {
          this.channels[id].entered.push(trace.payload[i]);
        }
        this.channels[id].length = trace.value[i];
        break;
      case "Lock":
      case "ReadLock":
      case "Unlock":
      case "ReadUnlock":
        this.applyToLock(i, kind);
    }
  }

  /** @param {number} i */
  join(i) {
    this.queueOf(i).add(this.trace.g[i]);
    (this.waits[this.trace.g[i]] ??= []).push(i);
  }

  /** @param {number} i */
  serve(i) {
    for (const g of this.servedBy(i)) {
      this.leaveQueues(g);
      this.served.add(g);
    }
  }

  /** @param {number} g */
  leaveQueues(g) {
    for (const wait of this.waits[g] ?? []) {
      this.queueOf(wait).delete(g);
      this.forgetIfFree(this.trace.object[wait]);
    }
    this.waits[g] = undefined;
  }

  /** @param {number} id */
  lock(id) {
    const lock = this.locks.get(id) ?? new HeldLock();
    this.locks.set(id, lock);
    return lock;
  }

  /** @param {number} id */
  forgetIfFree(id) {
    const lock = this.locks.get(id);
    if (lock?.takings.length === 0 && lock.waiters.size === 0) this.locks.delete(id);
  }

  /**
   * @param {number} i
   * @param {string} kind
   */
  applyToLock(i, kind) {
    const { trace } = this;
    const { takings } = this.lock(trace.object[i]);
    if (kind === "ReadUnlock") {
      // Go lets one goroutine give up what another took.
      let index = takings.length - 1;
      while (index > 0 && trace.g[takings[index]] !== trace.g[i]) index--;
      takings.splice(index, 1);
    } else if (kind !== "ReadLock" || trace.kind(takings[0]) === "Lock") {
      takings.length = 0; // Any that a new holder excludes held an earlier lock at this address.
    }
    if (kind === "Lock" || kind === "ReadLock") takings.push(i);
    this.forgetIfFree(trace.object[i]);
  }
}
