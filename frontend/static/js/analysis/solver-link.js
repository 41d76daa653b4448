/** @import { AnalysisFrame, Frame, Line, Verdict } from "../net/frames.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Refusal } from "../rules/moves.js" */
import { Socket } from "../net/socket.js";
import { positionKey } from "./links.js";
import { essence, takeTurn } from "./positions.js";

/**
 * What is known about one position.
 * @typedef {object} Report
 * @property {string} id
 * @property {Board} board
 * @property {boolean} autoplay
 * @property {boolean} done
 * @property {Line | null} line
 * @property {boolean} optimal
 * @property {Refusal | null} refusal
 */

// Positions that the player only passes are never sent.
const SETTLE_MS = 60;
const RETRY_MS = 2000;

/** Asks the server about the position on the table, and remembers every answer. */
export class SolverLink {
  offline = false;
  /** @type {Map<string, Verdict>} The proved verdicts, by the essence of their boards. */
  #proved = new Map();
  /** @type {Map<string, Report>} By position and auto-play setting. */
  #reports = new Map();
  /** @type {Report | undefined} */
  #wanted;
  /** @type {Socket | undefined} */
  #socket;
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#connect();
    // A hidden tab needs no solver. And a socket keeps the identity that it was opened with, so
    // after a visit to another tab or window, where a ranked game may have begun, it is renewed.
    document.addEventListener("visibilitychange", () => this.#connect());
    addEventListener("focus", () => this.#connect());
  }

  /** @param {string} essenceOfBoard */
  verdictOn(essenceOfBoard) {
    return this.#proved.get(essenceOfBoard);
  }

  /**
   * Turns the solver to this position, and away from the last.
   * @param {Board} board
   * @param {boolean} autoplay
   */
  study(board, autoplay) {
    const report = this.#reportOn(board, autoplay);
    if (report !== this.#wanted) {
      this.#wanted = report;
      this.#askIn(SETTLE_MS);
    }
    return report;
  }

  stop() {
    this.#wanted = undefined;
    this.#askIn(0);
  }

  /**
   * Notes a win from this board. A later search may find a longer one, which must not replace it.
   * @param {Board} board
   * @param {boolean} autoplay
   * @param {Line} line
   * @param {boolean} optimal
   */
  noteWin(board, autoplay, line, optimal) {
    const report = this.#reportOn(board, autoplay);
    this.#proved.set(essence(board), "winnable");
    const gain = (report.line?.moves.length ?? Infinity) - line.moves.length;
    if (gain > 0) report.line = line;
    if (gain >= 0 && optimal) report.optimal = true;
  }

  /**
   * @param {Board} board
   * @param {boolean} autoplay
   */
  #reportOn(board, autoplay) {
    const key = `${positionKey(board)} ${autoplay}`;
    const report = this.#reports.get(key) ?? {
      id: String(this.#reports.size),
      board,
      autoplay,
      done: false,
      line: null,
      optimal: false,
      refusal: null,
    };
    this.#reports.set(key, report);
    return report;
  }

  #connect() {
    this.#socket?.close();
    this.#socket = undefined;
    if (document.hidden) return;
    this.#socket = new Socket(
      "analysis",
      (frame) => this.#receive(frame),
      () => {
        this.offline = true;
        this.#onChange();
      },
    );
  }

  /** @param {number} ms */
  #askIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const report = this.#wanted;
      if (!report || report.done) return this.#socket?.send({ type: "stop" });
      const { id, board, autoplay } = report;
      this.#socket?.send({ type: "analyse", id, board: positionKey(board), autoplay });
    }, ms);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "ready") {
      this.offline = false;
      this.#askIn(0);
    } else if (frame.type === "analysis") {
      const report = [...this.#reports.values()].find(({ id }) => id === frame.id);
      if (report) this.#record(report, frame);
    } else if (frame.type === "refused" && this.#wanted) {
      // A refusal with no id is about the socket itself.
      if (frame.id !== null && frame.id !== this.#wanted.id) return;
      this.#wanted.refusal = frame;
      if (["unavailable", "too_fast"].includes(frame.code)) this.#askIn(RETRY_MS);
    }
    this.#onChange();
  }

  /**
   * @param {Report} report
   * @param {AnalysisFrame} frame
   */
  #record(report, { verdict, line, optimal, moves, done }) {
    const { board, autoplay } = report;
    Object.assign(report, { done, refusal: null });
    if (verdict !== "unknown") this.#proved.set(essence(board), verdict);
    if (line) this.noteWin(board, autoplay, line, optimal);
    for (const move of moves.filter((each) => each.verdict !== "unknown")) {
      this.#proved.set(essence(takeTurn(board, move, autoplay).board), move.verdict);
    }
  }
}
