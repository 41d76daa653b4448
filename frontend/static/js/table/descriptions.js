// Cards, places and moves in words, for screen readers and the replay's caption.

import { gettext, interpolate } from "../i18n.js";
import { find } from "../rules/board.js";
import { rankOf, suitOf } from "../rules/cards.js";
import { HOME, isCell } from "../rules/variants.js";
/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Step } from "../rules/game.js" */
/** @import { Variant } from "../rules/variants.js" */
import { endingText } from "./endings.js";

const RANK_NAMES = [
  gettext("ace"),
  gettext("two"),
  gettext("three"),
  gettext("four"),
  gettext("five"),
  gettext("six"),
  gettext("seven"),
  gettext("eight"),
  gettext("nine"),
  gettext("ten"),
  gettext("jack"),
  gettext("queen"),
  gettext("king"),
];
const CARD_NAMES = [
  gettext("%(rank)s of clubs"),
  gettext("%(rank)s of diamonds"),
  gettext("%(rank)s of hearts"),
  gettext("%(rank)s of spades"),
];
const FOUNDATION_NAMES = [
  gettext("home of clubs"),
  gettext("home of diamonds"),
  gettext("home of hearts"),
  gettext("home of spades"),
];

const PLACE_NAMES = {
  home: gettext("home"),
  cell: gettext("cell %(place)s"),
  column: gettext("column %(place)s"),
};
const EMPTY_PLACES = {
  home: gettext("There is no card in home"),
  cell: gettext("There is no card in cell %(place)s"),
  column: gettext("There is no card in column %(place)s"),
};
const MOVES = {
  home: gettext("%(cards)s home"),
  cell: gettext("%(cards)s to cell %(place)s"),
  column: gettext("%(cards)s to column %(place)s"),
};
const UNDOS = {
  home: gettext("Undo: %(cards)s back home"),
  cell: gettext("Undo: %(cards)s back to cell %(place)s"),
  column: gettext("Undo: %(cards)s back to column %(place)s"),
};
const OTHER_FACTS = {
  restarted: gettext("Restarted"),
  hinted: gettext("Hint taken"),
  paused: gettext("Paused"),
  resumed: gettext("Resumed"),
};

/**
 * Picks the text for the kind of place, and fills it in.
 * @param {{ home: string, cell: string, column: string }} texts
 * @param {Variant} variant
 * @param {string} place
 */
function textFor(texts, variant, place, cards = "") {
  const kind = place === HOME ? "home" : isCell(variant, place) ? "cell" : "column";
  return interpolate(texts[kind], { place, cards });
}

/** @param {Card} card */
export const cardName = (card) =>
  interpolate(CARD_NAMES[suitOf(card)] ?? "", { rank: RANK_NAMES[rankOf(card) - 1] ?? "" });

/** @param {number} suit */
export const foundationName = (suit) => FOUNDATION_NAMES[suit] ?? "";

/**
 * @param {Variant} variant
 * @param {string} place
 */
export const placeName = (variant, place) => textFor(PLACE_NAMES, variant, place);

/**
 * @param {Variant} variant
 * @param {string} place
 */
export const noCardIn = (variant, place) => textFor(EMPTY_PLACES, variant, place);

/** @param {string} place An empty column that only a king can fill. */
export const columnForKings = (place) =>
  interpolate(gettext("column %(place)s, for a king only"), { place });

/** @param {Card[]} cards */
export const pileName = (cards) => cards.map(cardName).join(", ") || gettext("empty");

/**
 * A card's name, followed by the number of cards on top of it.
 * @param {Board} board
 * @param {Card} card
 */
export function runName(board, card, name = cardName) {
  const more = find(board, card).pile.length - 1;
  return more ? `${name(card)} +${more}` : name(card);
}

/**
 * Replaces labels like "10♥" with names. Screen readers may skip suit symbols, or call them all
 * black.
 * @param {string} message
 */
export const spellOutCards = (message) =>
  message.replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, symbol) =>
    cardName(rank.replace("10", "T") + "CDHS".charAt("♣♦♥♠".indexOf(symbol))),
  );

/**
 * @param {Step} step
 * @param {(card: Card) => string} name
 */
export function describeStep({ fact, game }, name) {
  const { board, previous } = game.position;
  if (fact.type === "autoplay_set")
    return fact.on ? gettext("Auto-play on") : gettext("Auto-play off");
  if (fact.type === "undone") {
    const card = game.redo?.move.card ?? "";
    return textFor(UNDOS, board.variant, find(board, card).place, name(card));
  }
  if (fact.type === "resigned" || fact.type === "expired")
    return endingText({ ...fact, status: fact.type });
  if (fact.type !== "moved") return OTHER_FACTS[fact.type];
  return textFor(MOVES, board.variant, fact.to, runName(previous?.board ?? board, fact.card, name));
}

/**
 * A step with its auto-played cards, for a screen reader.
 * @param {Step} step
 */
export function announcement(step) {
  const { fact, game } = step;
  const sentences = [describeStep(step, cardName)];
  if (fact.type === "moved" && fact.auto.length > 0) {
    sentences.push(interpolate(gettext("Sent home: %(cards)s"), { cards: pileName(fact.auto) }));
  }
  if (game.status === "won") sentences.push(gettext("Solved"));
  return `${sentences.join(". ")}.`;
}
