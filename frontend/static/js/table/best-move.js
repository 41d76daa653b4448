/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
import { isSafe } from "../rules/autoplay.js";
import { CELLS, COLUMNS, columnAt, find, HOME } from "../rules/board.js";
import { rankOf } from "../rules/cards.js";
import { whyNot } from "../rules/moves.js";

/**
 * Where a tap sends a card: home if that is safe, else onto a card, home, a cell, an empty column.
 * @param {Board} board
 * @param {Card} card
 * @returns {string | undefined}
 */
export function bestMove(board, card) {
  const { place, pile } = find(board, card);
  // Rightwards from the card, so that repeated taps visit each column that takes it.
  const next = COLUMNS.indexOf(place) + 1;
  const columns = [...COLUMNS.slice(next), ...COLUMNS.slice(0, next)];
  const onCards = columns.filter((to) => columnAt(board, to).length > 0);
  const fillsItsColumn = columnAt(board, place).length === pile.length;
  const empty = fillsItsColumn ? [] : columns.filter((to) => !onCards.includes(to));
  const cells = CELLS.includes(place) ? [] : CELLS;
  const parking = rankOf(card) === 13 ? [...empty, ...cells] : [...cells, ...empty];
  const wishes = [...(isSafe(board, card) ? [HOME] : []), ...onCards, HOME, ...parking];
  return wishes.find((to) => !whyNot(board, card, to));
}

/**
 * What to say of a tapped card that has no move.
 * @param {Board} board
 * @param {Card} card
 */
export function whyStuck(board, card) {
  const refusals = COLUMNS.map((to) => whyNot(board, card, to));
  const tooLong = refusals.find((refusal) => refusal?.code === "run_too_long");
  return tooLong ?? refusals.find((refusal) => refusal && refusal.code !== "same_place");
}
