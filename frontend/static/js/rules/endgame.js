/** @import { Board } from "./board.js" */
/** @import { Move } from "./moves.js" */
import { find, goesHome, HOME, PLACES } from "./board.js";
import { DECK, rankOf } from "./cards.js";
import { whyNot } from "./moves.js";

/**
 * If every column runs downward, whatever the suits: a move after which auto-play does the rest.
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
 * Take-backs count, and so do moves that lead nowhere.
 * @param {Board} board
 */
export const hasLegalMove = (board) =>
  board.cells.includes(null) || DECK.some((card) => PLACES.some((to) => !whyNot(board, card, to)));
