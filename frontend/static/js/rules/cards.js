/** @typedef {string} Card A rank and a suit, as in "TH". */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const KING = RANKS.length;

/** @type {Card[]} */
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card.charAt(0)) + 1;

/**
 * The suit's index in `SUITS`, which is also its index in a board's `home`.
 * @param {Card} card
 */
export const suitOf = (card) => SUITS.indexOf(card.charAt(1));

/** @param {Card} card */
export const isRed = (card) => "DH".includes(card.charAt(1));

/**
 * @param {number} rank
 * @param {number} suit
 * @returns {Card}
 */
export const cardOf = (rank, suit) => RANKS.charAt(rank - 1) + SUITS.charAt(suit);

/** @param {number} rank */
export const rankLabel = (rank) => (rank === 10 ? "10" : RANKS.charAt(rank - 1));

/** @param {Card} card */
export const label = (card) => rankLabel(rankOf(card)) + "♣♦♥♠".charAt(suitOf(card));
