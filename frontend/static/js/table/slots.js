// A slot is one of the table's piles. The cells are numbered first, then the foundations, then the
// columns. Unlike a place, a slot tells the foundations apart.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Variant } from "../rules/variants.js" */
import { find } from "../rules/board.js";
import { cardOf, SUITS, suitOf } from "../rules/cards.js";
import { HOME } from "../rules/variants.js";

// The digits have run out, since 0 stands for any free cell. These letters are free, and in order.
/** @type {Record<string, string>} */
const HIGH_COLUMN_KEYS = { 10: "u", 11: "v", 12: "w", 13: "x" };

/**
 * The key that chooses a place.
 * @param {string} place
 */
export const keyOfPlace = (place) => HIGH_COLUMN_KEYS[place] ?? place;

/** The slots of one variant. */
export class Slots {
  #places;

  /** @param {Variant} variant */
  constructor({ cells, cell_places, column_places }) {
    this.#places = [...cell_places, ...Array.from(SUITS, () => HOME), ...column_places];
    this.all = [...this.#places.keys()];
    this.firstFoundation = cells;
    this.firstColumn = cells + SUITS.length;
    this.foundations = this.all.slice(this.firstFoundation, this.firstColumn);
    this.cellsAndHome = this.all.slice(0, this.firstColumn);
    this.columns = this.all.slice(this.firstColumn);
  }

  /** @param {number} slot */
  placeOf(slot) {
    return this.#places[slot] ?? "";
  }

  /** @param {number} slot */
  isColumn(slot) {
    return slot >= this.firstColumn;
  }

  /**
   * @param {string} place
   * @param {Card} [card] Its suit picks the foundation. Without a card, it is the first one.
   */
  ofPlace(place, card) {
    return this.#places.indexOf(place) + (card && place === HOME ? suitOf(card) : 0);
  }

  /**
   * @param {Board} board
   * @param {Card} card
   */
  ofCard(board, card) {
    return this.ofPlace(find(board, card).place, card);
  }

  /**
   * The slot's cards, the exposed one last.
   * @param {Board} board
   * @param {number} slot
   * @returns {Card[]}
   */
  pile(board, slot) {
    if (this.isColumn(slot)) return board.columns[slot - this.firstColumn] ?? [];
    const suit = slot - this.firstFoundation;
    if (suit < 0) return board.cells.slice(slot, slot + 1).filter((card) => card !== null);
    return Array.from({ length: board.home[suit] ?? 0 }, (_, below) => cardOf(below + 1, suit));
  }
}
