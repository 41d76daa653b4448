/** @import { Card } from "../rules/cards.js" */
import { isRed, rankLabel, rankOf, suitOf } from "../rules/cards.js";

const SVG = "http://www.w3.org/2000/svg";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

// Drawn, not typed: phones turn the suit characters into emoji of their own size and colour.
const SUIT_PATHS = [
  "M50 4a21 21 0 0 0-18 32A22 22 0 1 0 45 68c0 12-4 21-12 28h34c-8-7-12-16-12-28a22 22 0 1 0 13-32A21 21 0 0 0 50 4z",
  "M50 2Q66 29 89 50 66 71 50 98 34 71 11 50 34 29 50 2z",
  "M50 95C38 76 5 56 5 31 5 17 15 8 28 8c10 0 18 6 22 16C54 14 62 8 72 8c13 0 23 9 23 23 0 25-33 45-45 64z",
  "M50 3C38 22 7 38 7 59c0 12 9 20 20 20 8 0 14-4 19-10-1 11-5 20-13 27h34c-8-7-12-16-13-27 5 6 11 10 19 10 11 0 20-8 20-20C93 38 62 22 50 3z",
];

/**
 * @param {number} suit
 * @param {string} className
 */
export function suitMark(suit, className) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", SUIT_PATHS[suit] ?? "");
  const mark = document.createElementNS(SVG, "svg");
  mark.setAttribute("viewBox", "0 0 100 100");
  mark.setAttribute("class", className);
  mark.setAttribute("aria-hidden", "true");
  mark.append(path);
  return mark;
}

/** @param {Card} card */
export function cardElement(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const index = document.createElement("span");
  index.className = "card-rank";
  index.textContent = rankLabel(rank);
  const element = document.createElement("div");
  element.className = "card";
  element.classList.toggle("red", isRed(card));
  element.classList.toggle("court", rank > 10);
  element.dataset.card = card;
  element.role = "img";
  element.ariaLabel = `${RANK_NAMES[rank - 1]} of ${SUIT_NAMES[suit]}`;
  element.append(index, suitMark(suit, "card-suit"), suitMark(suit, "card-pip"));
  return element;
}
