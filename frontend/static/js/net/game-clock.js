/** @import { Progress } from "./frames.js" */

/** The server's time of a game, carried on by a clock that the device's settings cannot move. */
export class GameClock {
  #startedAt = Number.POSITIVE_INFINITY;
  /** @type {number | null} */
  #stoppedAtMs = null;

  /** @param {Progress} progress */
  hear({ status, elapsed_ms }) {
    // A frame can only be late. So the earliest start is the truest, and time never steps back.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - elapsed_ms);
    this.#stoppedAtMs = status === "playing" ? null : elapsed_ms;
  }

  /** Stand still until the server is heard again. */
  stop() {
    this.#stoppedAtMs = this.elapsedMs;
  }

  get elapsedMs() {
    return this.#stoppedAtMs ?? Math.max(0, performance.now() - this.#startedAt);
  }
}
