/** @import { Card } from "../rules/cards.js" */
/** @import { Table } from "./table.js" */
import { find } from "../rules/board.js";
import { legalPlaces } from "./choices.js";
import { placeOf } from "./slots.js";

/** @typedef {{ x: number, y: number }} Point From the table's top left. */

// Across the card's width: its middle first, then whatever a fair part of it lies over.
const AIMING_POINTS = [0.5, 0.2, 0.8];

/** A run under a finger, and the place that it is aimed at. */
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
   * People aim with the pointer or with the card, so whichever is over a legal place wins.
   * @param {Point} point
   * @returns {string | undefined} None if the cards are off the table, or back where they were.
   */
  aim(point) {
    const { layout } = this.#table;
    const spot = this.#table.spotOf(this.#card) ?? point;
    const [left, top] = [spot.x + point.x - this.#start.x, spot.y + point.y - this.#start.y];
    const [pointed, ...covered] = [
      layout.slotAt(point.x, point.y),
      ...AIMING_POINTS.map((part) =>
        layout.slotAt(left + layout.cardWidth * part, top + layout.cardHeight / 2),
      ),
    ].map((slot) => (slot === undefined ? undefined : placeOf(slot)));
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
