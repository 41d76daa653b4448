/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { autoPlayed } from "../rules/autoplay.js";
import { carry, isWon } from "../rules/board.js";
import { HOME } from "../rules/variants.js";
import { destinations } from "../table/destinations.js";

/**
 * A win with the fewest moves and no take-back, or null if none has at most `limit` moves. It tries
 * everything, so it is only for a lesson's few cards.
 * @param {Board} start
 * @param {boolean} autoplay
 * @param {number} limit
 * @returns {Move[] | null}
 */
export function shortestWin(start, autoplay, limit) {
  /** @type {Map<string, { board: Board, line: Move[] }>} */
  const reached = new Map([[keyOf(start), { board: start, line: [] }]]);
  // A map is iterated in order, including what is added meanwhile, so it is also the queue.
  for (const { board, line } of reached.values()) {
    if (line.length > limit) break;
    if (isWon(board)) return line;
    for (const card of [...board.columns.flat(), ...board.cells.filter((held) => held !== null)]) {
      for (const to of destinations(board, card)) {
        const sent = autoplay ? autoPlayed(board, card, to) : [];
        const next = sent.reduce((each, safe) => carry(each, safe, HOME), carry(board, card, to));
        const key = keyOf(next);
        if (!reached.has(key)) reached.set(key, { board: next, line: [...line, { card, to }] });
      }
    }
  }
  return null;
}

/**
 * The order of the columns does not matter, and the cards that they lack are home or in a cell.
 * @param {Board} board
 */
const keyOf = ({ columns, home }) => `${columns.map(String).sort().join("|")} ${home}`;
