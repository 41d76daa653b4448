/** @import { Moment } from "./timeline.js" */

const MOVE_MS = 900;
const TICK_MS = 40;

/** Running through moments by itself: at their own times, or at an even pace. */
export class Playback {
  speed = 1;
  inRealTime = false;
  /** The game's time at the moment shown or, in real time, between it and the next. */
  clockMs = 0;
  #sinceMoveMs = 0;
  #tickedAt = 0;
  #timer = 0;
  #upcoming;
  #advance;

  /**
   * @param {() => Moment[]} upcoming
   * @param {(due: Moment[]) => void} advance Called at every tick, also with none.
   */
  constructor(upcoming, advance) {
    this.#upcoming = upcoming;
    this.#advance = advance;
  }

  get running() {
    return this.#timer !== 0;
  }

  start() {
    this.#sinceMoveMs = MOVE_MS / 2;
    this.#tickedAt = performance.now();
    this.#timer ||= setInterval(() => this.#tick(), TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  #tick() {
    const passedMs = (performance.now() - this.#tickedAt) * this.speed;
    this.#tickedAt = performance.now();
    const upcoming = this.#upcoming();
    const due = this.inRealTime
      ? this.#dueByClock(upcoming, passedMs)
      : this.#dueByPace(upcoming, passedMs);
    if (due.length === upcoming.length) this.stop();
    this.#advance(due);
  }

  /**
   * @param {Moment[]} upcoming
   * @param {number} passedMs
   */
  #dueByClock(upcoming, passedMs) {
    this.clockMs = Math.min(this.clockMs + passedMs, upcoming.at(-1)?.atMs ?? this.clockMs);
    return upcoming.filter(({ atMs }) => atMs <= this.clockMs);
  }

  /**
   * @param {Moment[]} upcoming
   * @param {number} passedMs
   */
  #dueByPace([next], passedMs) {
    this.#sinceMoveMs += passedMs;
    if (!next || this.#sinceMoveMs < MOVE_MS) return [];
    this.#sinceMoveMs %= MOVE_MS;
    this.clockMs = next.atMs;
    return [next];
  }
}
