/** @import { Card } from "../rules/cards.js" */
/** @import { Table } from "./table.js" */
import { find } from "../rules/board.js";
import { legalPlaces } from "./destinations.js";

/** @typedef {{ x: number, y: number }} Point Measured from the table's top left corner. */

// Fractions of the card's width that are tested for a destination: the middle first, then the
// sides.
const AIMING_POINTS = [0.5, 0.2, 0.8];

/** A run of cards that is being dragged, and the place where it would drop. */
export class Drag {
  #table;
  #card;
  #start;
  #origin;
  #legal;

  /**
   * @param {Table} table
   * @param {Card} card
   * @param {Point} start
   */
  constructor(table, card, start) {
    this.#table = table;
    this.#card = card;
    this.#start = start;
    this.#origin = find(table.board, card);
    this.#legal = legalPlaces(table.board, card);
    table.mark("lit", table.targets(this.#legal.map((to) => ({ card, to }))));
  }

  /** @param {Point} point */
  moveTo(point) {
    const table = this.#table;
    const to = this.aim(point);
    table.hold(this.#origin.pile, point.x - this.#start.x, point.y - this.#start.y);
    table.mark(
      "aimed",
      to && this.#legal.includes(to) ? table.targets([{ card: this.#card, to }]) : [],
    );
  }

  /**
   * Players aim with either the pointer or the card, so whichever is over a legal place counts.
   * @param {Point} point
   * @returns {string | undefined} Undefined if the cards are off the table or over their source.
   */
  aim(point) {
    const { layout, slots } = this.#table;
    const spot = this.#table.spotOf(this.#card) ?? point;
    const [left, top] = [spot.x + point.x - this.#start.x, spot.y + point.y - this.#start.y];
    const [pointed, ...covered] = [
      layout.slotAt(point.x, point.y),
      ...AIMING_POINTS.map((part) =>
        layout.slotAt(left + layout.cardWidth * part, top + layout.cardHeight / 2),
      ),
    ].map((slot) => (slot === undefined ? undefined : slots.placeOf(slot)));
    if (pointed === this.#origin.place && covered[0] === pointed) return undefined;
    const legal = [pointed, ...covered].find((to) => to && this.#legal.includes(to));
    return legal ?? (pointed === this.#origin.place ? undefined : pointed);
  }

  end() {
    this.#table.release();
    this.#table.mark("lit", []);
    this.#table.mark("aimed", []);
  }
}
