/** @import { Fact, Game } from "../../rules/game.js" */
/** @import { Mark } from "./plot.js" */
import { cardsHome } from "../../rules/board.js";
import { apply } from "../../rules/game.js";

/** @typedef {{ game: Game, fact: Fact | null, seq: number, atMs: number }} Moment */

/** A game as it stood at the deal and after each event. */
export class Timeline {
  /** @type {Moment[]} */
  moments;

  /** @param {Game} dealt */
  constructor(dealt) {
    this.last = /** @type {Moment} */ ({ game: dealt, fact: null, seq: 0, atMs: 0 });
    this.moments = [this.last];
  }

  /** @param {(Fact & { at_ms?: number })[]} facts All of the game's, known or not. */
  extend(facts) {
    for (const fact of facts.slice(this.last.seq)) {
      const { game, seq } = this.last;
      this.last = { game: apply(game, fact), fact, seq: seq + 1, atMs: fact.at_ms ?? 0 };
      this.moments.push(this.last);
    }
  }

  /** The deal, the moves that were never undone, and the end. */
  standing() {
    const positions = new Set();
    for (let at = this.last.game.position; at.previous; at = at.previous) positions.add(at);
    const stands = (/** @type {Moment} */ { fact, game }) =>
      fact === null || (fact.type === "moved" && positions.has(game.position));
    return this.moments.filter((moment) => stands(moment) || moment === this.last);
  }

  /** @returns {Mark[]} */
  pace() {
    return this.moments.map(({ atMs, game }) => [atMs, cardsHome(game.position.board)]);
  }
}
