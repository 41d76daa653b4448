// Completes a move when the player's gesture gives only a card, or only a place.

/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Move } from "../rules/moves.js" */
import { isSafe } from "../rules/autoplay.js";
import { columnAt, emptyCell, find } from "../rules/board.js";
import { KING, rankOf } from "../rules/cards.js";
import { whyNot, whyNotLift } from "../rules/moves.js";
import { fits, HOME, isCell, isColumn, placesOf } from "../rules/variants.js";

/**
 * Where taps send a card, best first: home if that is safe, onto a card, home, a cell, an empty
 * column. Only the first empty cell and the first empty column are listed.
 * @param {Board} board
 * @param {Card} card
 */
export function destinations(board, card) {
  const { place, pile } = find(board, card);
  const { variant } = board;
  const legal = legalPlaces(board, card);
  const columns = legal.filter((to) => isColumn(variant, to));
  const onCards = columns.filter((to) => columnAt(board, to).length > 0);
  const home = legal.filter((to) => to === HOME);
  const fillsItsColumn = columnAt(board, place).length === pile.length;
  const empty = fillsItsColumn ? [] : columns.filter((to) => !onCards.includes(to)).slice(0, 1);
  const cell = isCell(variant, place) ? [] : legal.filter((to) => isCell(variant, to)).slice(0, 1);
  return [
    ...(isSafe(board, card) ? [...home, ...onCards] : [...onCards, ...home]),
    ...(rankOf(card) === KING ? [...empty, ...cell] : [...cell, ...empty]),
  ];
}

/**
 * @param {Board} board
 * @param {Card} card
 */
export const legalPlaces = (board, card) =>
  placesOf(board.variant).filter((to) => !whyNot(board, card, to));

/**
 * An empty cell or, if all are taken, the first one, so that the rules explain the refusal.
 * @param {Board} board
 */
export const freeCell = (board) => emptyCell(board) ?? board.variant.cell_places[0];

/**
 * @param {Board} board
 * @param {Card} card
 */
export function homeOrCell(board, card) {
  const inCell = isCell(board.variant, find(board, card).place);
  return inCell || !whyNot(board, card, HOME) ? HOME : (freeCell(board) ?? HOME);
}

/**
 * The first card of the longest run at the end of a pile.
 * @param {Board} board
 * @param {Card[]} pile
 */
export const runHead = (board, pile) => pile.find((card) => !whyNotLift(board, card));

/**
 * The move that sends as much of the selected run as possible to a place. If no card can go there,
 * it is the move with the most helpful refusal.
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
    pile.find((each) => exposed && fits(board.variant, each, exposed)) ??
    pile.at(-1);
  return { card: card ?? head, to };
}

/**
 * The refusal to show for a tapped card that has no legal move.
 * @param {Board} board
 * @param {Card} card
 */
export function whyStuck(board, card) {
  // A column with cards says which card is needed, which helps more than what an empty one takes.
  const refusals = board.variant.column_places
    .toSorted((one, other) => columnAt(board, other).length - columnAt(board, one).length)
    .map((to) => whyNot(board, card, to));
  const tooLong = refusals.find((refusal) => refusal?.code === "run_too_long");
  return tooLong ?? refusals.find((refusal) => refusal && refusal.code !== "same_place");
}
