/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Step } from "../rules/game.js" */
import { CELLS, find, HOME } from "../rules/board.js";
import { rankOf, suitOf } from "../rules/cards.js";

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

const MARKERS = {
  restarted: "Restarted",
  hinted: "Hint taken",
  resigned: "Resigned",
  expired: "Time ran out",
};

/** @param {Card} card */
export const cardName = (card) => `${RANK_NAMES[rankOf(card) - 1]} of ${SUIT_NAMES[suitOf(card)]}`;

/** @param {string} place */
export function placeName(place) {
  if (place === HOME) return "home";
  return `${CELLS.includes(place) ? "cell" : "column"} ${place}`;
}

/** @param {Card[]} cards */
export const pileName = (cards) => cards.map(cardName).join(", ") || "empty";

/**
 * A card with those that lie on it.
 * @param {Board} board
 * @param {Card} card
 */
export function runName(board, card, name = cardName) {
  const more = find(board, card).pile.length - 1;
  return more ? `${name(card)} +${more}` : name(card);
}

/**
 * A screen reader may skip the suit signs of a message, or call every one of them black.
 * @param {string} message
 */
export const spelledOut = (message) =>
  message.replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, sign) =>
    cardName(rank.replace("10", "T") + "CDHS".charAt("♣♦♥♠".indexOf(sign))),
  );

/**
 * @param {Step} step
 * @param {(card: Card) => string} name
 */
export function stepInWords({ fact, game }, name) {
  const { board } = game.position;
  if (fact.type === "autoplay_set") return `Auto-play ${fact.on ? "on" : "off"}`;
  if (fact.type === "undone") {
    const card = game.redo?.move.card ?? "";
    return `Undo: ${name(card)} back ${towards(find(board, card).place)}`;
  }
  if (fact.type !== "moved") return MARKERS[fact.type];
  return `${runName(game.position.previous?.board ?? board, fact.card, name)} ${towards(fact.to)}`;
}

/**
 * A step in full, for a screen reader.
 * @param {Step} step
 */
export function announcement(step) {
  const { fact, game } = step;
  const sentences = [stepInWords(step, cardName)];
  if (fact.type === "moved" && fact.auto.length > 0) {
    sentences.push(`Sent home: ${pileName(fact.auto)}`);
  }
  if (game.status === "won") sentences.push("Solved");
  return `${sentences.join(". ")}.`;
}

/** @param {string} place */
const towards = (place) => (place === HOME ? "home" : `to ${placeName(place)}`);
