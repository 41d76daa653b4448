/** @import { Card } from "./cards.js" */
import { cardOf, DECK, rankOf, suitOf } from "./cards.js";

/**
 * Never changed in place.
 * @typedef {object} Board
 * @property {Card[][]} columns Each with its exposed card last.
 * @property {(Card | null)[]} cells
 * @property {number[]} home The top rank of each foundation.
 */

export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const HOME = "h";
export const PLACES = [...COLUMNS, ...CELLS, HOME];

/**
 * @param {Card[][]} columns
 * @returns {Board}
 */
export const dealtBoard = (columns) => ({
  columns,
  cells: [null, null, null, null],
  home: [0, 0, 0, 0],
});

/** @param {Board} board */
export const cardsHome = (board) => board.home.reduce((sum, rank) => sum + rank);

/** @param {Board} board */
export const isWon = (board) => cardsHome(board) === DECK.length;

/**
 * @param {Board} board
 * @param {string} place
 */
export const columnAt = (board, place) => board.columns[COLUMNS.indexOf(place)] ?? [];

/**
 * The top rank of the card's foundation.
 * @param {Board} board
 * @param {Card} card
 */
export const homeRank = (board, card) => board.home[suitOf(card)] ?? 0;

/**
 * @param {Board} board
 * @param {Card} card
 */
export const goesHome = (board, card) => homeRank(board, card) === rankOf(card) - 1;

/**
 * The card's place, and the pile made of it and all that lies on it.
 * @param {Board} board
 * @param {Card} card
 * @returns {{ place: string, pile: Card[] }}
 */
export function find(board, card) {
  for (const place of COLUMNS) {
    const column = columnAt(board, place);
    if (column.includes(card)) return { place, pile: column.slice(column.indexOf(card)) };
  }
  const cell = CELLS[board.cells.indexOf(card)];
  if (cell) return { place: cell, pile: [card] };
  const length = homeRank(board, card) - rankOf(card) + 1;
  const pile = Array.from({ length }, (_, above) => cardOf(rankOf(card) + above, suitOf(card)));
  return { place: HOME, pile };
}

/**
 * Move a card and what lies on it, without asking the rules.
 * @param {Board} board
 * @param {Card} card
 * @param {string} to
 * @returns {Board}
 */
export function carry(board, card, to) {
  const { place, pile } = find(board, card);
  return {
    columns: board.columns.map((column, index) => {
      if (COLUMNS[index] === place) return column.slice(0, -pile.length);
      return COLUMNS[index] === to ? [...column, ...pile] : column;
    }),
    cells: board.cells.map((held, index) => {
      if (CELLS[index] === to) return card;
      return held === card ? null : held;
    }),
    home: board.home.map((rank, suit) =>
      suit === suitOf(card) ? rank + Number(to === HOME) - Number(place === HOME) : rank,
    ),
  };
}
