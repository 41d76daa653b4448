/** @import { Card } from "../rules/cards.js" */
/** @import { Table } from "./table.js" */

const SHOWN_MS = 3500;
const MARGIN_PX = 6;

/** A brief message on the table, near the card that it is about or else at the bottom. */
export class Callout {
  #timer = 0;
  #aboutCard = false;
  #table;
  #element;

  /**
   * @param {Table} table
   * @param {HTMLElement} element Its parent must have the same size and position as the table.
   */
  constructor(table, element) {
    this.#table = table;
    this.#element = element;
    table.addEventListener("change", () => this.#aboutCard && element.replaceChildren());
  }

  /**
   * @param {string} text
   * @param {Card} [card]
   */
  show(text, card) {
    const [element, { layout, root }] = [this.#element, this.#table];
    element.textContent = text;
    const spot = card ? this.#table.spotOf(card) : undefined;
    const lowest = root.clientHeight - element.offsetHeight - MARGIN_PX;
    const rightmost = root.clientWidth - element.offsetWidth - MARGIN_PX;
    let [x, y] = [(rightmost + MARGIN_PX) / 2, lowest];
    if (spot) {
      x = spot.x + (layout.cardWidth - element.offsetWidth) / 2;
      y = spot.y + (spot.covered ? spot.index : layout.cardHeight) + MARGIN_PX;
      if (y > lowest) y = spot.y - element.offsetHeight - MARGIN_PX;
      else if (root.clientHeight > root.clientWidth) {
        // An upright table has free felt below the columns.
        const tops = [...layout.spots(this.#table.board).values()].map((other) => other.y);
        y = Math.min(lowest, Math.max(...tops) + layout.cardHeight + MARGIN_PX);
      }
    }
    element.style.translate = `${Math.round(Math.max(MARGIN_PX, Math.min(x, rightmost)))}px ${y}px`;
    this.#aboutCard = Boolean(spot);
    if (card && this.#table.glideMs) {
      this.#table.elementOf(card)?.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
  }
}
