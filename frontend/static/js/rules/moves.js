/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Variant } from "./variants.js" */
import { gettext, interpolate, ngettext } from "../i18n.js";
import { columnAt, emptyCell, find, goesHome, homeRank } from "./board.js";
import { cardOf, isRed, KING, label, rankLabel, rankOf, suitOf } from "./cards.js";
import { fillsEmptyColumn, fits, HOME, isColumn } from "./variants.js";

/**
 * @typedef {{ card: Card, to: string }} Move
 * @typedef {{ code: string, message: string }} Refusal
 */

/**
 * A refusal with the same code and text as in `games/rules/moves.py`. The text is filled in only
 * when it is read, because the table tries many moves for each one that it explains.
 */
class IllegalMove {
  #text;
  #values;

  /**
   * @param {string} code
   * @param {string} text
   * @param {Record<string, string | number>} values
   */
  constructor(code, text, values = {}) {
    this.code = code;
    this.#text = text;
    this.#values = values;
  }

  get message() {
    return interpolate(this.#text, this.#values);
  }
}

/**
 * How many cards can move at once. An empty destination cannot hold cards on the way.
 * @param {Board} board
 */
export function runLimit(board, toEmptyColumn = false) {
  const emptyColumns = board.columns.filter((column) => column.length === 0).length;
  const emptyCells = board.cells.filter((held) => held === null).length;
  if (board.variant.kings_only) return emptyCells + 1;
  return (emptyCells + 1) * 2 ** Math.max(0, emptyColumns - Number(toEmptyColumn));
}

/**
 * Why the card cannot be picked up with the cards on top of it, or null if it can.
 * @param {Board} board
 * @param {Card} card
 * @returns {Refusal | null}
 */
export function whyNotLift(board, card) {
  const { pile } = find(board, card);
  const isRun = pile
    .slice(1)
    .every((upper, below) => fits(board.variant, upper, pile[below] ?? ""));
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
  if (place === to) {
    const text = gettext("The %(card)s is already there");
    return new IllegalMove("same_place", text, { card: label(card) });
  }
  if (isColumn(board.variant, to)) return whyNotLift(board, card) ?? whyNotColumn(board, card, to);
  if (pile.length > 1) return buried(card, pile);
  return to === HOME ? whyNotHome(board, card) : whyNotCell(board, to);
}

/**
 * @param {Card} card
 * @param {Card[]} pile
 */
function buried(card, pile) {
  const text = gettext("Move the %(top)s off the %(card)s first");
  return new IllegalMove("buried", text, { top: label(pile.at(-1) ?? card), card: label(card) });
}

/**
 * @param {Board} board
 * @param {string} to
 */
function whyNotCell(board, to) {
  if (board.cells[board.variant.cell_places.indexOf(to)] === null) return null;
  const [cell, count] = [emptyCell(board), board.cells.length];
  if (cell) {
    const text = gettext("That cell is taken — cell %(cell)s is free");
    return new IllegalMove("cell_taken", text, { cell });
  }
  // Only the wording differs: the usual number is spelled out.
  const text =
    count === 4
      ? gettext("All four cells are taken — move a card out of one first")
      : ngettext(
          "The only cell is taken — move its card out first",
          "All %(count)s cells are taken — move a card out of one first",
          count,
        );
  return new IllegalMove("cell_taken", text, { count });
}

/**
 * @param {Board} board
 * @param {Card} card
 */
function whyNotHome(board, card) {
  if (goesHome(board, card)) return null;
  const needed = cardOf(homeRank(board, card) + 1, suitOf(card));
  const text = gettext("The %(needed)s goes home before the %(card)s");
  return new IllegalMove("does_not_fit", text, { needed: label(needed), card: label(card) });
}

/**
 * @param {Board} board
 * @param {Card} card
 * @param {string} to
 */
function whyNotColumn(board, card, to) {
  const exposed = columnAt(board, to).at(-1);
  if (exposed && !fits(board.variant, card, exposed)) {
    const [rank, inSuit] = [rankOf(card) + 1, board.variant.builds_in_suit];
    const under = inSuit ? label(cardOf(rank, suitOf(card))) : rankLabel(rank);
    return new IllegalMove("does_not_fit", needsText(board.variant, card), {
      card: label(card),
      under,
    });
  }
  if (!exposed && !fillsEmptyColumn(board.variant, card)) {
    return new IllegalMove("does_not_fit", gettext("Only a king can fill an empty column"));
  }
  const limit = runLimit(board, !exposed);
  if (find(board, card).pile.length <= limit) return null;
  return new IllegalMove("run_too_long", runTooLongText(board, limit), { limit });
}

/**
 * @param {Variant} variant
 * @param {Card} card
 */
function needsText({ builds_in_suit, kings_only }, card) {
  if (rankOf(card) === KING) return gettext("The %(card)s needs an empty column");
  if (builds_in_suit) {
    return kings_only
      ? gettext("The %(card)s needs the %(under)s")
      : gettext("The %(card)s needs the %(under)s or an empty column");
  }
  if (isRed(card)) {
    return kings_only
      ? gettext("The %(card)s needs a black %(under)s")
      : gettext("The %(card)s needs a black %(under)s or an empty column");
  }
  return kings_only
    ? gettext("The %(card)s needs a red %(under)s")
    : gettext("The %(card)s needs a red %(under)s or an empty column");
}

/**
 * @param {Board} board
 * @param {number} limit
 */
function runTooLongText(board, limit) {
  const [cellHelps, columnHelps] = [board.cells.some(Boolean), !board.variant.kings_only];
  if (cellHelps && columnHelps) {
    return ngettext(
      "Only %(limit)s card can move at once — free a cell or empty a column",
      "Only %(limit)s cards can move at once — free a cell or empty a column",
      limit,
    );
  }
  if (columnHelps) {
    return ngettext(
      "Only %(limit)s card can move at once — empty a column",
      "Only %(limit)s cards can move at once — empty a column",
      limit,
    );
  }
  if (cellHelps) {
    return ngettext(
      "Only %(limit)s card can move at once — free a cell",
      "Only %(limit)s cards can move at once — free a cell",
      limit,
    );
  }
  return ngettext(
    "Only %(limit)s card can move at once",
    "Only %(limit)s cards can move at once",
    limit,
  );
}
