// Changes to a position that ignore the rules, but always leave each card on the board once.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Variant } from "../rules/variants.js" */
import { find, homeRank } from "../rules/board.js";
import { rankOf, suitOf } from "../rules/cards.js";
import { HOME, isCell } from "../rules/variants.js";

/**
 * @typedef {object} Target
 * @property {string} place
 * @property {number} [depth] In a column, how many cards are to lie under it. By default, all.
 */

/**
 * Moves one card, which is not buried at home. In a taken cell, it changes places with the card
 * there. Home, it takes the lower cards of its suit along.
 * @param {Board} board
 * @param {Card} card
 * @param {Target} target
 * @returns {Board | null} Null if a cell's card would have to go home in exchange.
 */
export function putCard(board, card, { place, depth }) {
  const { variant } = board;
  const source = find(board, card).place;
  if (place === HOME) return source === HOME ? board : sendHome(board, card);
  const displaced = isCell(variant, place) && board.cells[variant.cell_places.indexOf(place)];
  if (displaced) return source === HOME ? null : swap(board, card, displaced);
  const rest = without(board, (each) => each === card);
  return {
    variant,
    columns: rest.columns.map((column, index) =>
      variant.column_places[index] === place
        ? column.toSpliced(depth ?? column.length, 0, card)
        : column,
    ),
    cells: rest.cells.map((held, index) => (variant.cell_places[index] === place ? card : held)),
    home: source === HOME ? board.home.with(suitOf(card), homeRank(board, card) - 1) : board.home,
  };
}

/**
 * The same cards on another variant's table. Those whose place is gone join the shortest columns.
 * @param {Board} board
 * @param {Variant} variant
 * @returns {Board}
 */
export function refit(board, variant) {
  const columns = variant.column_places.map((_, index) => [...(board.columns[index] ?? [])]);
  const cells = variant.cell_places.map((_, index) => board.cells[index] ?? null);
  const spare = [...board.columns.slice(columns.length).flat(), ...board.cells.slice(cells.length)];
  for (const card of spare.filter((each) => each !== null)) {
    columns.reduce((best, column) => (column.length < best.length ? column : best)).push(card);
  }
  return { variant, columns, cells, home: board.home };
}

/**
 * @param {Board} board
 * @param {Card} card
 */
function sendHome(board, card) {
  const [suit, rank] = [suitOf(card), rankOf(card)];
  const rest = without(board, (each) => suitOf(each) === suit && rankOf(each) <= rank);
  return { ...rest, home: board.home.with(suit, rank) };
}

/**
 * @param {Board} board
 * @param {Card} one
 * @param {Card} other
 */
function swap(board, one, other) {
  const swapped = (/** @type {Card} */ card) =>
    card === one ? other : card === other ? one : card;
  return {
    ...board,
    columns: board.columns.map((column) => column.map(swapped)),
    cells: board.cells.map((card) => card && swapped(card)),
  };
}

/**
 * @param {Board} board
 * @param {(card: Card) => boolean} leaves
 */
const without = (board, leaves) => ({
  ...board,
  columns: board.columns.map((column) => column.filter((card) => !leaves(card))),
  cells: board.cells.map((card) => (card && leaves(card) ? null : card)),
});
