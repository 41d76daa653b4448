/** @import { Progress } from "./frames.js" */

/** The server's time of a game, carried on by a clock that the device's settings cannot move. */
export class GameClock {
  #startedAt = Number.POSITIVE_INFINITY;
  /** @type {number | null} */
  #finalMs = null;

  /** @param {Progress} progress */
  hear({ status, elapsed_ms }) {
    // A frame can only be late. So the earliest start is the truest, and time never steps back.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - elapsed_ms);
    this.#finalMs = status === "playing" ? null : elapsed_ms;
  }

  get elapsedMs() {
    return this.#finalMs ?? Math.max(0, performance.now() - this.#startedAt);
  }
}
