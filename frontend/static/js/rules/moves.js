/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
import { CELLS, COLUMNS, columnAt, find, goesHome, HOME, homeRank } from "./board.js";
import { cardOf, fitsOn, isRed, label, rankLabel, rankOf, suitOf } from "./cards.js";

/**
 * @typedef {{ card: Card, to: string }} Move
 * @typedef {{ code: string, message: string }} Refusal
 */

/**
 * How many cards can move at once. An empty destination is no help as a stopover.
 * @param {Board} board
 */
export function runLimit(board, toEmptyColumn = false) {
  const emptyColumns = board.columns.filter((column) => column.length === 0).length;
  const emptyCells = board.cells.filter((held) => held === null).length;
  return (emptyCells + 1) * 2 ** Math.max(0, emptyColumns - Number(toEmptyColumn));
}

/**
 * Why the card cannot be picked up with what lies on it, if it cannot.
 * @param {Board} board
 * @param {Card} card
 * @returns {Refusal | null}
 */
export function whyNotLift(board, card) {
  const { pile } = find(board, card);
  const isRun = pile.slice(1).every((upper, below) => fitsOn(upper, pile[below] ?? ""));
  return isRun ? null : buried(card, pile);
}

/**
 * Why the rules forbid a move, or null if they allow it.
 * @param {Board} board
 * @param {Card} card
 * @param {string} to
 * @returns {Refusal | null}
 */
export function whyNot(board, card, to) {
  const { place, pile } = find(board, card);
  if (place === to) return { code: "same_place", message: `The ${label(card)} is already there` };
  if (COLUMNS.includes(to)) return whyNotLift(board, card) ?? whyNotColumn(board, card, to);
  if (pile.length > 1) return buried(card, pile);
  return to === HOME ? whyNotHome(board, card) : whyNotCell(board, to);
}

/**
 * @param {Card} card
 * @param {Card[]} pile
 */
function buried(card, pile) {
  const message = `Move the ${label(pile.at(-1) ?? card)} off the ${label(card)} first`;
  return { code: "buried", message };
}

/**
 * @param {Board} board
 * @param {string} to
 */
function whyNotCell(board, to) {
  if (board.cells[CELLS.indexOf(to)] === null) return null;
  const free = CELLS[board.cells.indexOf(null)];
  const message = free
    ? `That cell is taken — cell ${free} is free`
    : "All four cells are taken — move a card out of one first";
  return { code: "cell_taken", message };
}

/**
 * @param {Board} board
 * @param {Card} card
 */
function whyNotHome(board, card) {
  if (goesHome(board, card)) return null;
  const needed = cardOf(homeRank(board, card) + 1, suitOf(card));
  const message = `The ${label(needed)} goes home before the ${label(card)}`;
  return { code: "does_not_fit", message };
}

/**
 * @param {Board} board
 * @param {Card} card
 * @param {string} to
 */
function whyNotColumn(board, card, to) {
  const exposed = columnAt(board, to).at(-1);
  if (exposed && !fitsOn(card, exposed)) {
    return { code: "does_not_fit", message: `The ${label(card)} needs ${restingPlaces(card)}` };
  }
  const limit = runLimit(board, !exposed);
  if (find(board, card).pile.length <= limit) return null;
  const cards = limit === 1 ? "1 card" : `${limit} cards`;
  const wayOut = board.cells.some(Boolean) ? "free a cell or empty a column" : "empty a column";
  return { code: "run_too_long", message: `Only ${cards} can move at once — ${wayOut}` };
}

/** @param {Card} card */
function restingPlaces(card) {
  if (rankOf(card) === 13) return "an empty column";
  return `a ${isRed(card) ? "black" : "red"} ${rankLabel(rankOf(card) + 1)} or an empty column`;
}
