/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
import { CELLS, COLUMNS, columnAt, find, HOME } from "../rules/board.js";
import { cardOf, SUITS, suitOf } from "../rules/cards.js";

// A slot is one of the table's sixteen piles, counted in two rows from the top left.
// Unlike a place, it tells the four foundations apart.

export const LANES = 8;
export const SLOT_PLACES = [...CELLS, ...[...SUITS].map(() => HOME), ...COLUMNS];

/** @param {number} slot */
export const placeOf = (slot) => SLOT_PLACES[slot] ?? "";

/**
 * The slot's cards, the exposed one last.
 * @param {Board} board
 * @param {number} slot
 * @returns {Card[]}
 */
export function pileAt(board, slot) {
  if (slot >= LANES) return columnAt(board, placeOf(slot));
  const suit = slot - CELLS.length;
  if (suit < 0) return board.cells.slice(slot, slot + 1).filter((card) => card !== null);
  return Array.from({ length: board.home[suit] ?? 0 }, (_, below) => cardOf(below + 1, suit));
}

/**
 * The slot that a card takes in a place.
 * @param {Card} card
 * @param {string} place
 */
export const slotFor = (card, place) =>
  SLOT_PLACES.indexOf(place) + (place === HOME ? suitOf(card) : 0);

/**
 * @param {Board} board
 * @param {Card} card
 */
export const slotOf = (board, card) => slotFor(card, find(board, card).place);
