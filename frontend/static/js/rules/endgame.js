/** @import { Board } from "./board.js" */
/** @import { Move } from "./moves.js" */
import { find, goesHome } from "./board.js";
import { DECK, rankOf } from "./cards.js";
import { whyNot } from "./moves.js";
import { HOME, placesOf } from "./variants.js";

/**
 * If every column descends in rank, whatever the suits, this returns a move after which auto-play
 * wins the game.
 * @param {Board} board
 * @returns {Move | null}
 */
export function finishingMove(board) {
  const downward = board.columns.every((column) =>
    column.every((card, depth) => rankOf(card) <= rankOf(column[depth - 1] ?? card)),
  );
  const card =
    downward && DECK.find((next) => goesHome(board, next) && find(board, next).pile.length === 1);
  return card ? { card, to: HOME } : null;
}

/**
 * Useless moves count too, and so does taking a card back from home.
 * @param {Board} board
 */
export function hasLegalMove(board) {
  if (board.cells.includes(null)) return true;
  const places = placesOf(board.variant);
  return DECK.some((card) => places.some((to) => !whyNot(board, card, to)));
}
