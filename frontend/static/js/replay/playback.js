/** @import { Moment } from "./timeline.js" */

const MOVE_MS = 900;
const TICK_MS = 40;

/** Plays a replay automatically, either in real time or at a fixed interval per move. */
export class Playback {
  speed = 1;
  inRealTime = false;
  /** The game time of the moment shown. In real time, it keeps running between moments. */
  clockMs = 0;
  #sinceMoveMs = 0;
  #tickedAt = 0;
  #timer = 0;
  #upcoming;
  #advance;

  /**
   * @param {() => Moment[]} upcoming
   * @param {(due: Moment[]) => void} advance Called at every tick, even if no moment is due.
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
      : this.#dueByInterval(upcoming, passedMs);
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
  #dueByInterval([next], passedMs) {
    this.#sinceMoveMs += passedMs;
    if (!next || this.#sinceMoveMs < MOVE_MS) return [];
    this.#sinceMoveMs %= MOVE_MS;
    this.clockMs = next.atMs;
    return [next];
  }
}
