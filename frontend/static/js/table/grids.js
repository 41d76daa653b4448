// The ways to arrange a variant's piles. The layout takes the one that suits the screen.

/** @import { Slots } from "./slots.js" */
import { SUITS } from "../rules/cards.js";

/**
 * Positions are counted in cards from the top left.
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} rows How many rows the cells and foundations take.
 * @property {number} columnsRow The row in which the columns start.
 * @property {{ x: number, y: number }[]} positions One for each slot.
 */

// Beside the columns, cells and foundations stand this far off, so they don't look like columns.
const AISLE = 0.2;

/**
 * The most familiar comes first.
 * @param {Slots} slots
 * @returns {Grid[]}
 */
export const gridsFor = ({ firstFoundation: cells, columns: { length: columns } }) => [
  above(cells, columns, 1),
  beside(cells, columns, 4),
  beside(cells, columns, 5),
  above(cells, columns, 2),
];

/**
 * Cells at the top left and foundations at the top right, with the columns centred below them.
 * @param {number} cells
 * @param {number} columns
 * @param {number} rows
 * @returns {Grid}
 */
function above(cells, columns, rows) {
  const [cellsWide, homeWide] = [Math.ceil(cells / rows), SUITS.length / rows];
  // A long row has narrow cards, whose gaps are too small to close up into an aisle.
  const aisle = cellsWide > SUITS.length ? AISLE : 0;
  const width = Math.max(cellsWide + aisle + homeWide, columns);
  const positions = [
    ...block(cells, cellsWide, 0, 0),
    ...block(SUITS.length, homeWide, width - homeWide, 0),
    ...block(columns, columns, (width - columns) / 2, rows),
  ];
  return { width, rows, columnsRow: rows, positions };
}

/**
 * Cells on the left and foundations on the right, which leaves the whole height to the columns.
 * @param {number} cells
 * @param {number} columns
 * @param {number} rows
 * @returns {Grid}
 */
function beside(cells, columns, rows) {
  const cellsWide = Math.ceil(cells / rows);
  const columnsX = cells ? cellsWide + AISLE : 0;
  const homeX = columnsX + columns + AISLE;
  const positions = [
    ...block(cells, cellsWide, 0, 0),
    ...block(SUITS.length, 1, homeX, 0),
    ...block(columns, columns, columnsX, 0),
  ];
  return { width: homeX + 1, rows, columnsRow: 0, positions };
}

/**
 * Positions that fill a block row by row.
 * @param {number} count
 * @param {number} wide
 * @param {number} left
 * @param {number} top
 */
const block = (count, wide, left, top) =>
  Array.from({ length: count }, (_, at) => ({
    x: left + (at % wide),
    y: top + Math.floor(at / wide),
  }));
