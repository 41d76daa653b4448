// What the analysis board needs to know about a position, beyond the rules.

/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { autoPlayed } from "../rules/autoplay.js";
import { carry, columnAt, emptyCell } from "../rules/board.js";
import { cardOf, RANKS, SUITS } from "../rules/cards.js";
import { whyNot } from "../rules/moves.js";
import { HOME } from "../rules/variants.js";
import { isClassic } from "../variants.js";

/**
 * The board after a legal move, and the cards that auto-play sent home.
 * @param {Board} board
 * @param {Move} move
 * @param {boolean} autoplay
 */
export function takeTurn(board, { card, to }, autoplay) {
  const auto = autoplay ? autoPlayed(board, card, to) : [];
  return { auto, board: auto.reduce((at, each) => carry(at, each, HOME), carry(board, card, to)) };
}

/**
 * Equal for boards that differ only in the order of their columns and cells, and so have the same
 * verdict.
 * @param {Board} board
 */
export const essence = ({ columns, cells }) =>
  `${columns.map((column) => column.join("")).sort()} ${cells.toSorted()}`;

/**
 * Every legal move: from the columns, the cells, and then home. The first empty cell and the first
 * empty column stand for all.
 * @param {Board} board
 * @returns {Move[]}
 */
export function legalMoves(board) {
  const { column_places: columns } = board.variant;
  const onCards = columns.filter((place) => columnAt(board, place).length > 0);
  const empty = [columns.find((place) => !onCards.includes(place)), emptyCell(board)];
  const places = [HOME, ...onCards, ...empty.filter((place) => place !== undefined)];
  const cards = [
    ...board.columns.flatMap((column) => column.toReversed()),
    ...board.cells.filter((card) => card !== null),
    ...board.home.flatMap((rank, suit) => (rank ? [cardOf(rank, suit)] : [])),
  ];
  return cards.flatMap((card) =>
    places.filter((to) => !whyNot(board, card, to)).map((to) => ({ card, to })),
  );
}

/**
 * The board as `games.notation` writes it, under the name of any variant but classic FreeCell.
 * @param {Board} board
 */
export function boardText({ variant, columns, cells, home }) {
  const tops = home.map((rank, suit) => `${SUITS.charAt(suit)}-${`0${RANKS}`.charAt(rank)}`);
  const lines = [
    ...(isClassic(variant) ? [] : [["#", variant.key]]),
    ["Foundations:", ...tops],
    ["Freecells:", ...cells.map((card) => card ?? "-")],
    ...columns.map((column) => [":", ...column]),
  ];
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}
