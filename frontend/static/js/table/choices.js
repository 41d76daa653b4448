// What a player means by a gesture that names less than a card and a place.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Move } from "../rules/moves.js" */
import { isSafe } from "../rules/autoplay.js";
import { CELLS, COLUMNS, columnAt, find, HOME, PLACES } from "../rules/board.js";
import { fitsOn, rankOf } from "../rules/cards.js";
import { whyNot, whyNotLift } from "../rules/moves.js";

/**
 * Where taps send a card, the best first: home if that is safe, onto cards, home, a cell, an empty
 * column. One cell stands for all, and so does one empty column.
 * @param {Board} board
 * @param {Card} card
 */
export function destinations(board, card) {
  const { place, pile } = find(board, card);
  const legal = legalPlaces(board, card);
  const columns = legal.filter((to) => COLUMNS.includes(to));
  const onCards = columns.filter((to) => columnAt(board, to).length > 0);
  const home = legal.filter((to) => to === HOME);
  const fillsItsColumn = columnAt(board, place).length === pile.length;
  const empty = fillsItsColumn ? [] : columns.filter((to) => !onCards.includes(to)).slice(0, 1);
  const cell = CELLS.includes(place) ? [] : legal.filter((to) => CELLS.includes(to)).slice(0, 1);
  return [
    ...(isSafe(board, card) ? [...home, ...onCards] : [...onCards, ...home]),
    ...(rankOf(card) === 13 ? [...empty, ...cell] : [...cell, ...empty]),
  ];
}

/**
 * @param {Board} board
 * @param {Card} card
 */
export const legalPlaces = (board, card) => PLACES.filter((to) => !whyNot(board, card, to));

/**
 * A free cell or, if there is none, any: the rules will say what is wrong with it.
 * @param {Board} board
 */
export const freeCell = (board) => CELLS[board.cells.indexOf(null)] ?? "a";

/**
 * @param {Board} board
 * @param {Card} card
 */
export function homeOrCell(board, card) {
  const inCell = CELLS.includes(find(board, card).place);
  return inCell || !whyNot(board, card, HOME) ? HOME : freeCell(board);
}

/**
 * The first card of the whole run that a pile ends in.
 * @param {Board} board
 * @param {Card[]} pile
 */
export const runHead = (board, pile) => pile.find((card) => !whyNotLift(board, card));

/**
 * The move that sends a selection to a place: as much of the run as can go there. If none can, it
 * is the move whose refusal explains the most.
 * @param {Board} board
 * @param {Card} head
 * @param {string} to
 * @returns {Move}
 */
export function moveOfSelection(board, head, to) {
  const { pile } = find(board, head);
  const exposed = columnAt(board, to).at(-1);
  const card =
    pile.find((each) => !whyNot(board, each, to)) ??
    pile.find((each) => exposed && fitsOn(each, exposed)) ??
    pile.at(-1);
  return { card: card ?? head, to };
}

/**
 * What to say of a tapped card that has no move.
 * @param {Board} board
 * @param {Card} card
 */
export function whyStuck(board, card) {
  const refusals = COLUMNS.map((to) => whyNot(board, card, to));
  const tooLong = refusals.find((refusal) => refusal?.code === "run_too_long");
  return tooLong ?? refusals.find((refusal) => refusal && refusal.code !== "same_place");
}
