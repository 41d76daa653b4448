// On a 360 px phone, every variant's dealt cards are at least 26 px wide, with ranks of at least
// 17 px. At 390 × 780, a classic card is 45 px wide and shows 44 px of its height when dealt.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Grid } from "./grids.js" */
/** @import { Slots } from "./slots.js" */
import { DECK } from "../rules/cards.js";
import { gridsFor } from "./grids.js";

/**
 * Where and how one card is drawn.
 * @typedef {object} Spot
 * @property {number} slot
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} index The font size of the card's rank, which must fit its uncovered strip.
 * @property {boolean} covered
 * @property {boolean} peeping It is covered, but its strip has room for its artwork too.
 * @property {boolean} buried Another card lies exactly on it.
 */

const CARD_RATIO = 1.4;
const MAX_CARD_WIDTH_PX = 150;
// These are fractions of a card's width. The column's label is in the space above it.
const GAP = 0.07;
const ROW_GAP = 0.1;
const ABOVE_COLUMNS = 0.22;
const LABEL_PX = 15;
// Smaller cards are only for watching, and their places have no labels.
const LABELLED_FROM_PX = 24;
// The gap within the cells and within the foundations, and how far a tray reaches around them.
const GROUP_GAP = 0.03;
const TRAY_RIM = 0.08;
const ARTWORK_HEIGHT = 0.76;
const READABLE_STRIP = 0.353;
// A column that has grown by this many cards since the deal still has readable strips.
const GROWTH = 3;
// If there is space, a covered card shows this fraction of its width, or enough for a fingertip.
const FAN = 0.42;
const FINGERTIP_PX = 32;
// On an upright phone the width keeps the cards small, so they grow taller and fan out further.
// `strip` and `maxStrip` are the part of a covered card's height that shows.
const TALL = {
  from: 1.1,
  ratio: 2.75,
  maxHeightPx: 90,
  strip: 0.62,
  maxStrip: 0.74,
  maxStripPx: 66,
};
// The height of the rank with the space above it, as a fraction of its font size.
const INDEX_HEIGHT = 0.92;
// Narrower cards are taller, closer together, and have a condensed rank, to stay easy to read.
const NARROW_PX = 36;
const NARROW = { ratio: 1.7, gap: 0.035, index: 0.68, maxIndexPx: 19 };
const LARGE_PRINT = { index: 0.48, smallIndex: 0.72, smallIndexPx: 36 };
const TINY_PX = 32;
// A familiar grid is kept if its cards have this fraction of the best grid's width.
const NEARLY_AS_WIDE = 0.85;

/** Where everything goes on a table of a given size, in pixels. */
export class Layout {
  #slots;
  #corners;
  #fan;

  /**
   * @param {Slots} slots
   * @param {number} width
   * @param {number} height
   * @param {boolean} largePrint
   * @param {number} covered How many covered cards of a column must be readable.
   */
  constructor(slots, width, height, largePrint = false, covered = coveredCards(slots)) {
    const { grid, cardWidth, narrow } = bestFit(slots, covered, width, height);
    this.#slots = slots;
    this.cardWidth = cardWidth;
    this.narrow = narrow;
    /** The cells and foundations are beside the columns, not above them. */
    this.flanked = grid.columnsRow === 0;
    const usualHeight = Math.round(cardWidth * (narrow ? NARROW.ratio : CARD_RATIO));
    this.cardHeight = Math.max(usualHeight, tallestCard(grid, covered, cardWidth, height));
    this.tall = this.cardHeight > usualHeight * TALL.from;
    this.gap = Math.min((width - grid.width * cardWidth) / (grid.width + 1), cardWidth * 0.2);
    this.left = (width - grid.width * cardWidth - (grid.width - 1) * this.gap) / 2;
    this.right = width - this.left;
    const rowGap = Math.round(Math.max(4, cardWidth * ROW_GAP));
    const rowHeight = this.cardHeight + rowGap;
    this.labelled = cardWidth >= LABELLED_FROM_PX;
    const rim = Math.max(2, Math.round(cardWidth * TRAY_RIM));
    const labelHeight = Math.max(cardWidth * ABOVE_COLUMNS, this.labelled ? LABEL_PX : 0);
    this.columnsTop =
      grid.columnsRow * rowHeight + (this.flanked ? 0 : rim) + Math.round(labelHeight);
    this.columnHeight = height - this.columnsTop - 4;
    this.index = Math.round(rankSize(cardWidth, narrow, this.tall, largePrint));
    const wantedFan = Math.max(
      cardWidth * FAN,
      this.index * INDEX_HEIGHT + 2,
      Math.min(FINGERTIP_PX, cardWidth * (narrow ? 1.1 : 0.8)),
      Math.min(this.cardHeight * TALL.maxStrip, Math.max(TALL.maxStripPx, cardWidth * 0.6)),
    );
    // The rows line up until a column has outgrown its room. Only that one then closes up.
    this.#fan = Math.min(wantedFan, (this.columnHeight - this.cardHeight) / (covered - 1));
    const top = this.flanked ? this.columnsTop : rowGap;
    // Above the columns, each group closes up toward its own side, which opens a gap between them.
    const closing = this.flanked ? 0 : Math.max(0, this.gap - Math.max(1, cardWidth * GROUP_GAP));
    this.#corners = grid.positions.map(({ x, y }, slot) => {
      const left = this.left + x * (cardWidth + this.gap);
      if (slots.isColumn(slot)) return { x: Math.round(left), y: this.columnsTop };
      const isCell = slot < slots.firstFoundation;
      const shift = isCell ? -x * closing : (grid.width - 1 - x) * closing;
      return { x: Math.round(left + shift), y: top + y * rowHeight };
    });
    /** Behind the cells, and behind the foundations. A variant with no cells has null for them. */
    this.trays = [slots.all.slice(0, slots.firstFoundation), slots.foundations].map((group) =>
      group.length > 0 ? this.#around(group, rim) : null,
    );
  }

  /**
   * @param {number[]} slots
   * @param {number} rim
   */
  #around(slots, rim) {
    const corners = slots.map((slot) => this.corner(slot));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs) - rim, Math.min(...ys) - rim];
    const [right, bottom] = [Math.max(...xs) + this.cardWidth, Math.max(...ys) + this.cardHeight];
    return { left, top, width: right + rim - left, height: bottom + rim - top };
  }

  /** @param {number} slot */
  corner(slot) {
    return this.#corners[slot] ?? { x: 0, y: 0 };
  }

  /**
   * The slot at a point. The gaps between slots belong to the nearest slot.
   * @param {number} x
   * @param {number} y
   */
  slotAt(x, y) {
    const slots = this.#slots;
    const aboveColumns = y < this.columnsTop - (this.cardWidth * ABOVE_COLUMNS) / 2;
    const higher = slots.all.filter((slot) => this.corner(slot).y < this.columnsTop);
    const others = slots.all.slice(higher.length);
    const reach = this.cardWidth + 1.5 * this.gap;
    if (y < 0 || x < this.left - reach || x > this.right + reach) return undefined;
    return this.nearest(aboveColumns && higher.length > 0 ? higher : others, x, y);
  }

  /**
   * @param {number[]} slots At least one.
   * @param {number} x
   * @param {number} y
   */
  nearest(slots, x, y) {
    return slots.reduce((best, slot) =>
      this.#distance(slot, x, y) < this.#distance(best, x, y) ? slot : best,
    );
  }

  /**
   * The card that belongs at a point, even if it is still moving there.
   * @param {Board} board
   * @param {number} x
   * @param {number} y
   */
  cardAt(board, x, y) {
    const slot = this.slotAt(x, y);
    const reach = Math.max(this.gap, this.cardWidth * ABOVE_COLUMNS);
    if (slot === undefined || this.#distance(slot, x, y) > reach) return undefined;
    const corner = this.corner(slot);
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
    const peeping = covered && step >= index + this.cardWidth * ARTWORK_HEIGHT;
    const buried = covered && step === 0;
    return {
      slot,
      x,
      y: Math.round(y + depth * step),
      z: depth + 1,
      index,
      covered,
      peeping,
      buried,
    };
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
    return Math.min(this.#fan, available);
  }

  /**
   * How far a point is outside a slot. A column's slot reaches the bottom of the table.
   * @param {number} slot
   * @param {number} x
   * @param {number} y
   */
  #distance(slot, x, y) {
    const { x: left, y: top } = this.corner(slot);
    const bottom = this.#slots.isColumn(slot) ? Infinity : top + this.cardHeight;
    return Math.hypot(
      Math.max(left - x, 0, x - left - this.cardWidth),
      Math.max(top - y, 0, y - bottom),
    );
  }
}

/**
 * How many covered cards of a column must be readable.
 * @param {Slots} slots
 */
const coveredCards = (slots) => Math.ceil(DECK.length / slots.columns.length) + GROWTH - 1;

/**
 * The font size of a card's rank, where its strip has room.
 * @param {number} cardWidth
 * @param {boolean} narrow
 * @param {boolean} tall
 * @param {boolean} largePrint
 */
function rankSize(cardWidth, narrow, tall, largePrint) {
  if (largePrint) {
    const small = cardWidth * (narrow ? NARROW.index + 0.1 : LARGE_PRINT.smallIndex);
    return Math.max(cardWidth * LARGE_PRINT.index, Math.min(small, LARGE_PRINT.smallIndexPx));
  }
  if (narrow) return Math.min(cardWidth * NARROW.index, NARROW.maxIndexPx + (tall ? 3 : 0));
  if (tall) return Math.min(cardWidth * 0.53, 25);
  return Math.min(cardWidth * 0.5, Math.max(21, cardWidth * 0.33));
}

/**
 * The height that a small card can have while a grown column still fans out generously.
 * @param {Grid} grid
 * @param {number} covered
 * @param {number} cardWidth
 * @param {number} height
 */
function tallestCard(grid, covered, cardWidth, height) {
  const cards = Math.max(grid.columnsRow + 1 + covered * TALL.strip, grid.rows);
  const spaces = LABEL_PX + cardWidth * TRAY_RIM + grid.rows * Math.max(4, cardWidth * ROW_GAP) + 4;
  return Math.floor(Math.min((height - spaces) / cards, cardWidth * TALL.ratio, TALL.maxHeightPx));
}

/**
 * The grid to use on a table of this size, and the width of its cards.
 * @param {Slots} slots
 * @param {number} covered
 * @param {number} width
 * @param {number} height
 */
function bestFit(slots, covered, width, height) {
  const all = gridsFor(slots).map((grid) => {
    const usual = widestCard(grid, covered, width, height, { ratio: CARD_RATIO, gap: GAP });
    const narrow = widestCard(grid, covered, width, height, NARROW);
    // Narrow cards help only where the width is what keeps the cards small.
    return usual < NARROW_PX && narrow >= usual
      ? { grid, cardWidth: narrow, narrow: true }
      : { grid, cardWidth: usual, narrow: false };
  });
  // A second row above the columns takes so much height that it is only for tiny cards.
  const oneRowWillDo = (all[0]?.cardWidth ?? 0) >= TINY_PX;
  const fits = all.filter(({ grid }) => grid.columnsRow < 2 || !oneRowWillDo);
  const widest = Math.max(...fits.map(({ cardWidth }) => cardWidth));
  const enough = Math.max(widest * NEARLY_AS_WIDE, Math.min(widest, NARROW_PX));
  return fits.reduceRight((later, fit) => (fit.cardWidth >= enough ? fit : later));
}

/**
 * @param {Grid} grid
 * @param {number} covered
 * @param {number} width
 * @param {number} height
 * @param {{ ratio: number, gap: number }} shape
 */
function widestCard(grid, covered, width, height, { ratio, gap }) {
  const row = ratio + ROW_GAP;
  const column = grid.columnsRow * row + ratio + covered * READABLE_STRIP;
  const tallest = ABOVE_COLUMNS + TRAY_RIM + Math.max(column, grid.rows * row);
  const widest = grid.width + (grid.width + 1) * gap;
  return Math.floor(Math.min(width / widest, height / tallest, MAX_CARD_WIDTH_PX));
}
