// Why a wrong move in a rescue loses. The server has proved that it does; this finds what to say.

/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { essence, legalMoves, takeTurn } from "../analysis/positions.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { cardsHome } from "../rules/board.js";

const MAX_POSITIONS = 3000;
const POSITIONS_BETWEEN_PAUSES = 50;

/**
 * @typedef {object} DeadEnd
 * @property {string} reason
 * @property {Move[]} line The furthest that the game gets. It is empty if that is unknown.
 */

/**
 * Tries everything that can follow a lost position, unless that is too much.
 * @param {Board} start
 * @returns {Promise<DeadEnd>}
 */
export async function deadEnd(start) {
  let best = { board: start, line: /** @type {Move[]} */ ([]) };
  const reached = new Map([[essence(start), best]]);
  let tried = 0;
  // A map is iterated in order, including what is added meanwhile, so it is also the queue.
  for (const step of reached.values()) {
    if (reached.size > MAX_POSITIONS) {
      return { reason: gettext("Moves are left, but every line gets stuck."), line: [] };
    }
    if (++tried % POSITIONS_BETWEEN_PAUSES === 0) await new Promise((go) => setTimeout(go));
    if (cardsHome(step.board) > cardsHome(best.board)) best = step;
    for (const move of legalMoves(step.board)) {
      const { board } = takeTurn(step.board, move, true);
      const key = essence(board);
      if (!reached.has(key)) reached.set(key, { board, line: [...step.line, move] });
    }
  }
  const count = cardsHome(best.board) - cardsHome(start);
  return { reason: reasonFor(count, reached.size), line: best.line };
}

/**
 * @param {number} count How many more cards can go home.
 * @param {number} positions
 */
function reasonFor(count, positions) {
  if (positions === 1) return gettext("No useful move is left.");
  if (count === 0) return gettext("Whatever follows, no other card gets home.");
  const text = ngettext(
    "Whatever follows, only %(count)s more card gets home.",
    "Whatever follows, only %(count)s more cards get home.",
    count,
  );
  return interpolate(text, { count });
}
