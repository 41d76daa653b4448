/** @import { Progress } from "./frames.js" */

/** A game's server time, advanced by a monotonic clock that the device's settings cannot change. */
export class GameClock {
  #startedAt = Number.POSITIVE_INFINITY;
  /** @type {number | null} */
  #stoppedAtMs = null;

  /** @param {Progress} progress */
  update({ status, elapsed_ms }) {
    // Frames arrive late, never early, so the earliest start is the most accurate. This also keeps
    // the time from going backwards.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - elapsed_ms);
    this.#stoppedAtMs = status === "playing" ? null : elapsed_ms;
  }

  /** Freezes the time until the next update. */
  stop() {
    this.#stoppedAtMs = this.elapsedMs;
  }

  get elapsedMs() {
    return this.#stoppedAtMs ?? Math.max(0, performance.now() - this.#startedAt);
  }
}
