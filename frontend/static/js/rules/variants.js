/** @import { Card } from "./cards.js" */
import { isRed, KING, rankOf, suitOf } from "./cards.js";

/**
 * The plain-data form of a variant in `games/rules/variants.py`, which explains each field.
 * @typedef {object} Variant
 * @property {string} key
 * @property {string} name
 * @property {number} columns
 * @property {number} cells
 * @property {boolean} builds_in_suit
 * @property {boolean} kings_only
 * @property {string[]} dealt_to_cells
 * @property {string[]} column_places
 * @property {string[]} cell_places
 */

export const HOME = "h";

/** @param {Variant} variant */
export const placesOf = (variant) => [...variant.column_places, ...variant.cell_places, HOME];

/**
 * @param {Variant} variant
 * @param {string} place
 */
export const isColumn = (variant, place) => variant.column_places.includes(place);

/**
 * @param {Variant} variant
 * @param {string} place
 */
export const isCell = (variant, place) => variant.cell_places.includes(place);

/**
 * Whether `card` may lie on `under` in a column.
 * @param {Variant} variant
 * @param {Card} card
 * @param {Card} under
 */
export function fits(variant, card, under) {
  if (rankOf(card) !== rankOf(under) - 1) return false;
  return variant.builds_in_suit ? suitOf(card) === suitOf(under) : isRed(card) !== isRed(under);
}

/**
 * @param {Variant} variant
 * @param {Card} card
 */
export const fillsEmptyColumn = (variant, card) => !variant.kings_only || rankOf(card) === KING;
