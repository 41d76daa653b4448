/** @import { Board } from "./board.js" */
import { COLUMNS, dealtBoard } from "./board.js";
import { DECK } from "./cards.js";

/**
 * The board with which a numbered deal starts.
 * @param {number} number
 * @returns {Board}
 */
export function deal(number) {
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
  return dealtBoard(COLUMNS.map((_, first) => dealt.filter((_, at) => at % 8 === first)));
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
