/** @import { Fact, Game } from "../rules/game.js" */
/** @import { ProgressPoint } from "./plot.js" */
import { cardsHome } from "../rules/board.js";
import { apply } from "../rules/game.js";

/** @typedef {{ game: Game, fact: Fact | null, seq: number, atMs: number }} Moment */

/** The state of a game at the start and after each event. */
export class Timeline {
  /** @type {Moment[]} */
  moments;

  /** @param {Game} start */
  constructor(start) {
    this.last = /** @type {Moment} */ ({ game: start, fact: null, seq: 0, atMs: 0 });
    this.moments = [this.last];
  }

  /**
   * @param {(Fact & { at_ms?: number })[]} facts All of the game's facts, including those added
   * before.
   */
  extend(facts) {
    for (const fact of facts.slice(this.last.seq)) {
      const { game, seq } = this.last;
      this.last = { game: apply(game, fact), fact, seq: seq + 1, atMs: fact.at_ms ?? 0 };
      this.moments.push(this.last);
    }
  }

  /** The start, the moves that were not undone, and the end. */
  keptMoments() {
    const positions = new Set();
    for (let at = this.last.game.position; at.previous; at = at.previous) positions.add(at);
    const isKept = (/** @type {Moment} */ { fact, game }) =>
      fact === null || (fact.type === "moved" && positions.has(game.position));
    return this.moments.filter((moment) => isKept(moment) || moment === this.last);
  }

  /** @returns {ProgressPoint[]} */
  progress() {
    return this.moments.map(({ atMs, game }) => [atMs, cardsHome(game.position.board)]);
  }
}
