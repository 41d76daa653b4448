/** @import { Board, Piles } from "./board.js" */
/** @import { Variant } from "./variants.js" */
import { newBoard } from "./board.js";
import { DECK } from "./cards.js";

/**
 * What a game starts from, as in `games/rules/setups.py`: a deal number or a position.
 * @typedef {{ variant: Variant } & ({ deal: number } | { position: Piles })} Setup
 */

/**
 * The board before the first move.
 * @param {Setup} setup
 * @returns {Board}
 */
export function startingBoard(setup) {
  const { variant } = setup;
  return newBoard(variant, "deal" in setup ? layOut(shuffle(setup.deal), variant) : setup.position);
}

/**
 * Deals across the columns from left to right, and the last cards to the variant's cells.
 * @param {string[]} cards
 * @param {Variant} variant
 */
function layOut(cards, { columns, column_places, cell_places, dealt_to_cells }) {
  const inColumns = cards.slice(0, cards.length - dealt_to_cells.length);
  const inCells = cards.slice(inColumns.length);
  return {
    columns: column_places.map((_, first) => inColumns.filter((_, at) => at % columns === first)),
    cells: cell_places.map((place) => inCells[dealt_to_cells.indexOf(place)] ?? null),
  };
}

/**
 * Microsoft's shuffle, with FreeCell Pro's extension to 33 bits.
 * @param {number} number
 */
function shuffle(number) {
  const deck = [...DECK];
  /** @type {string[]} */
  const dealt = [];
  let seed = number >>> 0;
  while (deck.length > 0) {
    seed = (Math.imul(seed, 214013) + 2531011) >>> 0;
    const index = draw(number, seed) % deck.length;
    dealt.push(deck[index] ?? "");
    deck.copyWithin(index, -1).pop();
  }
  return dealt;
}

/**
 * @param {number} number
 * @param {number} seed
 */
function draw(number, seed) {
  if (number < 2 ** 31) return (seed >>> 16) & 0x7fff;
  if (number < 2 ** 32) return (seed >>> 16) | 0x8000;
  return (seed >>> 16) + 1;
}
