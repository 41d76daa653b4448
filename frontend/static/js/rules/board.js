/** @import { Card } from "./cards.js" */
/** @import { Variant } from "./variants.js" */
import { cardOf, DECK, rankOf, SUITS, suitOf } from "./cards.js";
import { HOME } from "./variants.js";

/**
 * A position of the cards. It is immutable: a move makes a new board.
 * @typedef {object} Board
 * @property {Variant} variant
 * @property {Card[][]} columns Each with its exposed card last.
 * @property {(Card | null)[]} cells
 * @property {number[]} home The top rank of each foundation.
 */

/** @typedef {Pick<Board, "columns"> & Partial<Pick<Board, "cells" | "home">>} Piles */

/**
 * @param {Variant} variant
 * @param {Piles} piles Cells and foundations that are left out are empty.
 * @returns {Board}
 */
export const newBoard = (variant, { columns, cells, home }) => ({
  variant,
  columns,
  cells: cells ?? variant.cell_places.map(() => null),
  home: home ?? Array.from(SUITS, () => 0),
});

/** @param {Board} board */
export const cardsHome = (board) => board.home.reduce((sum, rank) => sum + rank);

/** @param {Board} board */
export const isWon = (board) => cardsHome(board) === DECK.length;

/**
 * @param {Board} board
 * @param {string} place
 */
export const columnAt = (board, place) =>
  board.columns[board.variant.column_places.indexOf(place)] ?? [];

/**
 * The first empty cell, if there is one.
 * @param {Board} board
 */
export const emptyCell = (board) => board.variant.cell_places[board.cells.indexOf(null)];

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
 * The card's place, and the pile made of the card and the cards on top of it.
 * @param {Board} board
 * @param {Card} card
 * @returns {{ place: string, pile: Card[] }}
 */
export function find(board, card) {
  for (const place of board.variant.column_places) {
    const column = columnAt(board, place);
    if (column.includes(card)) return { place, pile: column.slice(column.indexOf(card)) };
  }
  const cell = board.variant.cell_places[board.cells.indexOf(card)];
  if (cell) return { place: cell, pile: [card] };
  const length = homeRank(board, card) - rankOf(card) + 1;
  const pile = Array.from({ length }, (_, above) => cardOf(rankOf(card) + above, suitOf(card)));
  return { place: HOME, pile };
}

/**
 * Moves a card and the cards on top of it, without checking that the move is legal.
 * @param {Board} board
 * @param {Card} card
 * @param {string} to
 * @returns {Board}
 */
export function carry(board, card, to) {
  const { place, pile } = find(board, card);
  const { variant } = board;
  return {
    variant,
    columns: board.columns.map((column, index) => {
      if (variant.column_places[index] === place) return column.slice(0, -pile.length);
      return variant.column_places[index] === to ? [...column, ...pile] : column;
    }),
    cells: board.cells.map((held, index) => {
      if (variant.cell_places[index] === to) return card;
      return held === card ? null : held;
    }),
    home: board.home.map((rank, suit) =>
      suit === suitOf(card) ? rank + Number(to === HOME) - Number(place === HOME) : rank,
    ),
  };
}
