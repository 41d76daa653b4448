/** @import { Board } from "./board.js" */
/** @import { Move } from "./moves.js" */
import { columnAt, find, goesHome } from "./board.js";
import { DECK, rankOf } from "./cards.js";
import { whyNot } from "./moves.js";
import { HOME, isColumn, placesOf } from "./variants.js";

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
 * Useless moves count too, except that of a whole column to an empty one, which changes nothing.
 * @param {Board} board
 * @param {boolean} mayTakeBack Whether a card may come back from home.
 */
export function hasLegalMove(board, mayTakeBack) {
  if (board.cells.includes(null)) return true;
  return DECK.some((card) => {
    const { place, pile } = find(board, card);
    if (place === HOME && !mayTakeBack) return false;
    const isWholeColumn = columnAt(board, place).length === pile.length;
    return placesOf(board.variant).some((to) => {
      const isEmpty = isColumn(board.variant, to) && columnAt(board, to).length === 0;
      return !(isWholeColumn && isEmpty) && !whyNot(board, card, to);
    });
  });
}
