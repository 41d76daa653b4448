/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
import { carry, find, goesHome, homeRank } from "./board.js";
import { DECK, isRed, rankOf } from "./cards.js";
import { HOME } from "./variants.js";

/**
 * An ace, a two, or a card on which no card still in play could be put.
 * @param {Board} board
 * @param {Card} card
 */
export function isSafe(board, card) {
  if (board.variant.builds_in_suit)
    return rankOf(card) <= 2 || homeRank(board, card) >= rankOf(card) - 1;
  const [clubs = 0, diamonds = 0, hearts = 0, spades = 0] = board.home;
  const otherColour = isRed(card) ? Math.min(clubs, spades) : Math.min(diamonds, hearts);
  return rankOf(card) <= 2 || otherColour >= rankOf(card) - 1;
}

/**
 * The cards that auto-play sends home after a legal move, in order.
 * @param {Board} board The board before the move.
 * @param {Card} card
 * @param {string} to
 */
export function autoPlayed(board, card, to) {
  /** @type {Card[]} */
  const sent = [];
  if (find(board, card).place === HOME) return sent;
  let after = carry(board, card, to);
  for (let next = lowestSafeCard(after); next; next = lowestSafeCard(after)) {
    sent.push(next);
    after = carry(after, next, HOME);
  }
  return sent;
}

/** @param {Board} board */
const lowestSafeCard = (board) =>
  DECK.find(
    (card) => goesHome(board, card) && isSafe(board, card) && find(board, card).pile.length === 1,
  );
