/** @import { Progress } from "./frames.js" */

/** A game's server time, advanced by a monotonic clock that the device's settings cannot change. */
export class GameClock {
  #startedAt = Number.POSITIVE_INFINITY;
  #pausedMs = 0;
  /** @type {number | null} */
  #stoppedAtMs = null;

  /** @param {Progress} progress */
  update({ status, elapsed_ms, paused, paused_ms = 0 }) {
    // Frames arrive late, never early, so the earliest start is the most accurate. This also keeps
    // the time from going backwards.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - elapsed_ms - paused_ms);
    this.#pausedMs = paused_ms;
    this.#stoppedAtMs = status === "playing" && !paused ? null : elapsed_ms;
  }

  /** Freezes the time until the next update. */
  stop() {
    this.#stoppedAtMs = this.elapsedMs;
  }

  get elapsedMs() {
    return this.#stoppedAtMs ?? Math.max(0, performance.now() - this.#startedAt - this.#pausedMs);
  }
}
