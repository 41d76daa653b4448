/** @import { Card } from "../rules/cards.js" */
import { make, makeSvg } from "../dom.js";
import { rankLabel, rankOf, suitOf } from "../rules/cards.js";
import { COURTS, PIPS, SUIT_PATHS } from "./art.js";
import { cardName, SUIT_NAMES } from "./words.js";

/**
 * @param {number} suit
 * @param {string} className
 */
export const suitMark = (suit, className) =>
  drawing(className, "0 0 100 100", makeSvg("path", { d: SUIT_PATHS[suit] ?? "" }));

/** @param {Card} card */
export function cardElement(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const attributes = { class: `card ${SUIT_NAMES[suit]}`, "data-card": card, role: "img" };
  return make(
    "div",
    { ...attributes, "aria-label": cardName(card) },
    make("span", { class: "card-rank" }, rankLabel(rank)),
    suitMark(suit, "card-suit"),
    drawing("card-body", "0 0 100 90", ...body(rank, suit)),
  );
}

/**
 * A number card has both its pips and one large one, which small cards show instead.
 * @param {number} rank
 * @param {number} suit
 */
function body(rank, suit) {
  const [pips, court] = [PIPS[rank - 2], COURTS[rank - 11]];
  if (court) {
    const layers = court.map(([paint = "", d = ""]) => makeSvg("path", { class: paint, d }));
    return [...layers, pip(suit, 50, 74, 15, "skin")];
  }
  if (!pips) return [pip(suit, 50, 42, 66, "")];
  const size = rank > 8 ? 21 : 25;
  return [...pips.map(({ x, y }) => pip(suit, x, y, size, "many")), pip(suit, 50, 46, 62, "one")];
}

/**
 * @param {number} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} className
 */
function pip(suit, x, y, size, className) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return makeSvg("path", { class: className, d: SUIT_PATHS[suit] ?? "", transform });
}

/**
 * @param {string} className
 * @param {string} viewBox
 * @param {Node[]} content
 */
const drawing = (className, viewBox, ...content) =>
  makeSvg("svg", { class: className, viewBox, "aria-hidden": "true" }, ...content);
