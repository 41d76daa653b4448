/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Slots } from "./slots.js" */

/**
 * Where and how one card is drawn.
 * @typedef {object} Spot
 * @property {number} slot
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} index The font size of the card's rank, which must fit its uncovered strip.
 * @property {boolean} covered
 */

const CARD_RATIO = 1.4;
const GAP = 0.07;
// Enough for the top row and a column of seven cards whose ranks can be read.
const MIN_HEIGHT_IN_CARDS = 4.5;
const MAX_CARD_WIDTH_PX = 150;
// If there is space, a covered card shows this fraction of its width, or enough for a fingertip.
const FAN = 0.42;
const FINGERTIP_PX = 32;
// The height of the rank with the space above it, as a fraction of its font size.
const INDEX_HEIGHT = 0.92;

/** Where everything goes on a table of a given size, in pixels. */
export class Layout {
  #slots;

  /**
   * @param {Slots} slots
   * @param {number} width
   * @param {number} height
   */
  constructor(slots, width, height) {
    this.#slots = slots;
    const { gridWidth } = slots;
    const byWidth = width / (gridWidth + (gridWidth + 1) * GAP);
    const byHeight = height / (MIN_HEIGHT_IN_CARDS * CARD_RATIO);
    this.cardWidth = Math.floor(Math.min(byWidth, byHeight, MAX_CARD_WIDTH_PX));
    this.cardHeight = Math.round(this.cardWidth * CARD_RATIO);
    this.gap = Math.min(
      (width - gridWidth * this.cardWidth) / (gridWidth + 1),
      this.cardWidth * 0.2,
    );
    this.left = (width - gridWidth * this.cardWidth - (gridWidth - 1) * this.gap) / 2;
    this.top = Math.round(Math.max(4, this.cardWidth * 0.1));
    this.columnsTop = this.top + this.cardHeight + Math.round(this.cardWidth * 0.22);
    this.columnHeight = height - this.columnsTop - 4;
    this.index = Math.round(Math.min(this.cardWidth * 0.5, Math.max(21, this.cardWidth * 0.33)));
  }

  /** @param {number} slot */
  corner(slot) {
    const x = Math.round(this.left + this.#slots.gridX(slot) * (this.cardWidth + this.gap));
    return { x, y: this.#slots.isColumn(slot) ? this.columnsTop : this.top };
  }

  /**
   * The slot at a point. The gaps between slots belong to the nearest slot.
   * @param {number} x
   * @param {number} y
   */
  slotAt(x, y) {
    const gridX = Math.floor((x - this.left + this.gap / 2) / (this.cardWidth + this.gap));
    const slots = this.#slots;
    if (gridX < -1 || gridX > slots.gridWidth || y < 0) return undefined;
    const inTopRow = y < (this.top + this.cardHeight + this.columnsTop) / 2;
    return slots.nearest(inTopRow ? slots.topRow : slots.columns, gridX);
  }

  /**
   * The card that belongs at a point, even if it is still moving there.
   * @param {Board} board
   * @param {number} x
   * @param {number} y
   */
  cardAt(board, x, y) {
    const slot = this.slotAt(x, y);
    if (slot === undefined) return undefined;
    const corner = this.corner(slot);
    if (Math.abs(x - corner.x - this.cardWidth / 2) > this.cardWidth / 2 + this.gap)
      return undefined;
    const pile = this.#slots.pile(board, slot);
    const step = this.#step(slot, pile.length);
    if (step === 0) return pile.at(-1);
    if (y > corner.y + (pile.length - 1) * step + this.cardHeight + this.gap) return undefined;
    return pile[Math.max(0, Math.min(pile.length - 1, Math.floor((y - corner.y) / step)))];
  }

  /**
   * @param {number} slot
   * @param {number} depth
   * @param {number} size The number of cards in the pile.
   * @returns {Spot}
   */
  spot(slot, depth, size) {
    const { x, y } = this.corner(slot);
    const step = this.#step(slot, size);
    const covered = depth + 1 < size;
    const fitting = covered && step ? Math.floor((step - 1) / INDEX_HEIGHT) : this.index;
    const index = Math.min(this.index, fitting);
    return { slot, x, y: Math.round(y + depth * step), z: depth + 1, index, covered };
  }

  /** @param {Board} board */
  spots(board) {
    /** @type {Map<Card, Spot>} */
    const spots = new Map();
    for (const slot of this.#slots.all) {
      const pile = this.#slots.pile(board, slot);
      for (const [depth, card] of pile.entries()) {
        spots.set(card, this.spot(slot, depth, pile.length));
      }
    }
    return spots;
  }

  /**
   * @param {number} slot
   * @param {number} size
   */
  #step(slot, size) {
    if (!this.#slots.isColumn(slot)) return 0;
    const available = (this.columnHeight - this.cardHeight) / Math.max(1, size - 1);
    const touchable = Math.min(FINGERTIP_PX, this.cardWidth * 0.8);
    return Math.min(Math.max(this.cardWidth * FAN, touchable), available);
  }
}
