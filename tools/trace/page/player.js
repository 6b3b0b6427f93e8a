// Plays the trace: steps the viewer at the chosen speed.
import { byId } from "./dom.js";

export class Player {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** The pending animation frame, or zero when paused. */
    this.frame = 0;
  }

  toggle() {
    if (this.frame !== 0) return this.pause();
    if (!this.viewer.move(1)) this.viewer.moveToEdge(-1);
    byId("play").textContent = "Pause";
    this.playFrom(performance.now());
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = "Play";
  }

  /** @param {number} lastStep When it was taken, in milliseconds. */
  playFrom(lastStep) {
    this.frame = requestAnimationFrame((now) => {
      const speed = Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
      const due = Math.min(speed, Math.floor(((now - lastStep) * speed) / 1000));
      if (due <= 0) this.playFrom(lastStep);
      else if (this.viewer.move(due)) this.playFrom(now);
      else this.pause();
    });
  }
}
