// A slot is one of the table's piles. Slots are numbered from the top left: the cells and the
// foundations in the top row, then the columns. Unlike a place, a slot tells the foundations apart.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Variant } from "../rules/variants.js" */
import { find } from "../rules/board.js";
import { cardOf, SUITS, suitOf } from "../rules/cards.js";
import { HOME } from "../rules/variants.js";

/** The slots of one variant, on a grid of two rows. */
export class Slots {
  #places;
  #gridXs;

  /** @param {Variant} variant */
  constructor({ cells, columns, cell_places, column_places }) {
    this.#places = [...cell_places, ...Array.from(SUITS, () => HOME), ...column_places];
    this.all = [...this.#places.keys()];
    this.firstFoundation = cells;
    this.firstColumn = cells + SUITS.length;
    this.foundations = this.all.slice(this.firstFoundation, this.firstColumn);
    this.topRow = this.all.slice(0, this.firstColumn);
    this.columns = this.all.slice(this.firstColumn);
    /** The width of the wider row, in cards. */
    this.gridWidth = Math.max(this.firstColumn, columns);
    // Cells are aligned left and foundations right, and the columns are centred.
    const margin = Math.floor((this.gridWidth - columns) / 2);
    this.#gridXs = [
      ...cell_places.keys(),
      ...this.foundations.map((_, suit) => this.gridWidth - SUITS.length + suit),
      ...this.columns.map((_, index) => margin + index),
    ];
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
   * How many cards from the left of the grid the slot is.
   * @param {number} slot
   */
  gridX(slot) {
    return this.#gridXs[slot] ?? 0;
  }

  /**
   * @param {number[]} row `topRow` or `columns`.
   * @param {number} gridX
   */
  nearest(row, gridX) {
    const distance = (/** @type {number} */ slot) => Math.abs(this.gridX(slot) - gridX);
    return row.reduce((best, slot) => (distance(slot) < distance(best) ? slot : best));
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
