/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
import { LANES, pileAt, SLOT_PLACES } from "./slots.js";

/**
 * @typedef {object} Spot
 * @property {number} slot
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} index The size of the card's rank, which must fit the strip left uncovered.
 * @property {boolean} covered
 */

const CARD_RATIO = 1.4;
const GAP = 0.07;
// The top row, and a column of seven that is fanned out far enough to read.
const LEAST_HEIGHT_IN_CARDS = 4.5;
const WIDEST_CARD_PX = 150;
// A covered card shows this much of itself if there is room: part of its width, or a fingertip.
const FAN = 0.42;
const FINGERTIP_PX = 32;
// With the space above it, as a part of its font size.
const INDEX_HEIGHT = 0.92;

/** Where everything goes on a table of a given size, in pixels. */
export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    const byWidth = width / (LANES + (LANES + 1) * GAP);
    const byHeight = height / (LEAST_HEIGHT_IN_CARDS * CARD_RATIO);
    this.cardWidth = Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD_PX));
    this.cardHeight = Math.round(this.cardWidth * CARD_RATIO);
    this.gap = Math.min((width - LANES * this.cardWidth) / (LANES + 1), this.cardWidth * 0.2);
    this.left = (width - LANES * this.cardWidth - (LANES - 1) * this.gap) / 2;
    this.top = Math.round(Math.max(4, this.cardWidth * 0.1));
    this.columnsTop = this.top + this.cardHeight + Math.round(this.cardWidth * 0.22);
    this.columnHeight = height - this.columnsTop - 4;
    this.index = Math.round(Math.min(this.cardWidth * 0.5, Math.max(21, this.cardWidth * 0.33)));
  }

  /** @param {number} slot */
  corner(slot) {
    const x = Math.round(this.left + (slot % LANES) * (this.cardWidth + this.gap));
    return { x, y: slot < LANES ? this.top : this.columnsTop };
  }

  /**
   * Slots touch, so there is no gap to miss into.
   * @param {number} x
   * @param {number} y
   */
  slotAt(x, y) {
    const lane = Math.floor((x - this.left + this.gap / 2) / (this.cardWidth + this.gap));
    if (lane < -1 || lane > LANES || y < 0) return undefined;
    const row = y < (this.top + this.cardHeight + this.columnsTop) / 2 ? 0 : LANES;
    return row + Math.max(0, Math.min(LANES - 1, lane));
  }

  /**
   * The card that belongs at a point, even if it is still on its way there.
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
    const pile = pileAt(board, slot);
    const step = this.#step(slot, pile.length);
    if (step === 0) return pile.at(-1);
    if (y > corner.y + (pile.length - 1) * step + this.cardHeight + this.gap) return undefined;
    return pile[Math.max(0, Math.min(pile.length - 1, Math.floor((y - corner.y) / step)))];
  }

  /**
   * @param {number} slot
   * @param {number} depth
   * @param {number} size Of the whole pile.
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
    for (const slot of SLOT_PLACES.keys()) {
      const pile = pileAt(board, slot);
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
    if (slot < LANES) return 0;
    const room = (this.columnHeight - this.cardHeight) / Math.max(1, size - 1);
    const roomy = Math.min(FINGERTIP_PX, this.cardWidth * 0.8);
    return Math.min(Math.max(this.cardWidth * FAN, roomy), room);
  }
}
