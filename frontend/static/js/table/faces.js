/** @import { Card } from "../rules/cards.js" */
import { make, makeSvg } from "../dom.js";
import { KING, rankLabel, rankOf, suitOf } from "../rules/cards.js";
import { CROWN_PATH, PIPS, SUIT_PATHS } from "./art.js";
import { court } from "./courts.js";
import { cardName } from "./descriptions.js";

/** @typedef {keyof typeof SUIT_COLOURS} Deck */
/** @typedef {"classic" | "simple" | "large"} Faces */

// With four colours, red suits stay warm and black suits cool, so that alternation is easy to see.
const SUIT_COLOURS = {
  two: ["#1a1f24", "#c01a2b", "#c01a2b", "#1a1f24"],
  four: ["#0f5ab5", "#ad4e00", "#c01a2b", "#1a1f24"],
};
const JACK = 11;

/**
 * @param {number} suit
 * @param {string} className
 */
export const suitMark = (suit, className) =>
  makeSvg(
    "svg",
    { class: className, viewBox: "0 0 100 100", "aria-hidden": "true" },
    makeSvg("path", { d: SUIT_PATHS[suit] ?? "" }),
  );

/** Marks an empty column that only a king can fill. */
export const kingMark = () =>
  makeSvg(
    "svg",
    { class: "place-king", viewBox: "0 0 100 140", "aria-hidden": "true" },
    makeSvg("path", { d: CROWN_PATH }),
    makeSvg("text", { x: 50, y: 112 }, rankLabel(KING)),
  );

/** @param {Card} card */
export const cardElement = (card) =>
  make(
    "div",
    { class: "card", "data-card": card, role: "img", "aria-label": cardName(card) },
    make("div", { class: "face" }, make("span", { class: "card-rank" }, rankLabel(rankOf(card)))),
  );

/**
 * The artwork is a background image, because SVG elements would double the work per frame.
 * It is on a child element, because the card's own style is recalculated at each move.
 * @param {HTMLElement} element
 * @param {Card} card
 * @param {Deck} deck
 * @param {Faces} faces
 * @param {boolean} roomy A small card has one large pip, whatever its rank.
 */
export function paintFace(element, card, deck, faces, roomy) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const ink = SUIT_COLOURS[deck][suit] ?? "";
  // In large print, the pip is lower to make way for the rank.
  const onePip = pip(suit, 50, faces === "large" ? 52 : 44, 64);
  const body = (faces === "classic" && classicBody(rank, suit, roomy)) || onePip;
  const images = [image(100, ink, pip(suit, 50, 50, 100)), image(90, ink, body)];
  const face = /** @type {HTMLElement} */ (element.firstElementChild);
  Object.assign(face.style, { color: ink, backgroundImage: images.join(",") });
}

/**
 * A court card's picture or a number's pips, if the card has either.
 * @param {number} rank
 * @param {number} suit
 * @param {boolean} roomy
 */
function classicBody(rank, suit, roomy) {
  if (rank >= JACK) return court(rank - JACK, suit % 2 === 1, pip(suit, 50, 74.5, 11));
  const pips = roomy ? PIPS[rank - 2] : undefined;
  return pips?.map(({ x, y }) => pip(suit, x, y, rank > 8 ? 21 : 25)).join("");
}

/**
 * @param {number} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return `<path transform="${transform}" d="${SUIT_PATHS[suit]}"/>`;
}

/**
 * @param {number} height The height of the image, whose width is 100.
 * @param {string} ink
 * @param {string} content
 */
function image(height, ink, content) {
  const box = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 ${height}" fill="${ink}"`;
  return `url("data:image/svg+xml,${encodeURIComponent(`<svg ${box}>${content}</svg>`)}")`;
}
