/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
import { CELLS, COLUMNS, HOME } from "../rules/board.js";
import { cardOf, SUITS } from "../rules/cards.js";

/** @typedef {{ x: number, y: number, z: number, covered?: boolean }} Spot */

const CARD_RATIO = 1.4;
const GAP = 0.1;
// The top row, and a column of seven that is fanned out far enough to read.
const LEAST_HEIGHT_IN_CARDS = 4.5;
const WIDEST_CARD_PX = 132;
// A covered card shows this much of itself if there is room: half a width, or a fingertip.
const FAN = 0.5;
const FINGERTIP_PX = 28;

/** Where everything goes on a table of a given size, in pixels. */
export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    const byWidth = width / (8 + 9 * GAP);
    const byHeight = height / (LEAST_HEIGHT_IN_CARDS * CARD_RATIO);
    this.cardWidth = Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD_PX));
    this.cardHeight = Math.round(this.cardWidth * CARD_RATIO);
    this.gap = Math.min((width - 8 * this.cardWidth) / 9, this.cardWidth * 0.25);
    this.left = (width - 8 * this.cardWidth - 7 * this.gap) / 2;
    this.top = Math.max(8, this.gap * 0.6);
    this.columnsTop = this.top * 2.2 + this.cardHeight;
    this.columnHeight = height - this.columnsTop - 6;
  }

  /** @param {number} lane 0 to 7, from the left. */
  x(lane) {
    return Math.round(this.left + lane * (this.cardWidth + this.gap));
  }

  /**
   * The place that a drop at this point aims at. Lanes touch, so there is no gap to miss into.
   * @param {number} x
   * @param {number} y
   */
  placeAt(x, y) {
    const lane = Math.floor((x - this.left + this.gap / 2) / (this.cardWidth + this.gap));
    if (lane < 0 || lane > 7 || y < 0) return undefined;
    return y >= this.columnsTop - this.top / 2 ? COLUMNS[lane] : (CELLS[lane] ?? HOME);
  }

  /** @param {Board} board */
  spots(board) {
    /** @type {Map<Card, Spot>} */
    const spots = new Map();
    for (const [lane, card] of board.cells.entries()) {
      if (card) spots.set(card, { x: this.x(lane), y: this.top, z: 1 });
    }
    for (const [suit, topRank] of board.home.entries()) {
      for (let rank = 1; rank <= topRank; rank++) {
        spots.set(cardOf(rank, suit), { x: this.x(8 - SUITS.length + suit), y: this.top, z: rank });
      }
    }
    for (const [lane, column] of board.columns.entries()) {
      const room = (this.columnHeight - this.cardHeight) / Math.max(1, column.length - 1);
      const step = Math.min(Math.max(this.cardWidth * FAN, FINGERTIP_PX), room);
      for (const [depth, card] of column.entries()) {
        const y = Math.round(this.columnsTop + depth * step);
        spots.set(card, { x: this.x(lane), y, z: depth + 1, covered: depth + 1 < column.length });
      }
    }
    return spots;
  }
}
