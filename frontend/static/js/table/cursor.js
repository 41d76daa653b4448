/** @import { Card } from "../rules/cards.js" */
/** @import { Table } from "./table.js" */

/** The keyboard's position on the table. Screen readers follow it as the active descendant. */
export class Cursor {
  /** How many cards lie on top of the card under the cursor. */
  #buriedBy = 0;
  #table;
  #slots;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#slots = table.slots;
    this.slot = table.slots.firstColumn;
    const { root, signal } = table;
    table.addEventListener("change", () => this.#followBoard());
    root.addEventListener("pointerdown", () => root.classList.remove("keyed"), { signal });
    root.addEventListener("keyup", ({ key }) => key === "Tab" && this.appear(), { signal });
    signal.addEventListener("abort", () => {
      root.classList.remove("keyed");
      root.removeAttribute("aria-activedescendant");
    });
  }

  /** @returns {Card | undefined} */
  get card() {
    return this.#pile.at(-1 - this.#buriedBy);
  }

  appear() {
    const { root } = this.#table;
    root.classList.toggle("keyed", true);
    // `focus()` recalculates all styles, even if the element has the focus already.
    if (document.activeElement !== root) root.focus({ preventScroll: true });
    this.#draw();
  }

  /**
   * @param {number} slot
   * @param {Card} [card] By default, the slot's exposed card.
   */
  goTo(slot, card) {
    this.slot = slot;
    this.#buriedBy = card ? this.#pile.length - 1 - this.#pile.indexOf(card) : 0;
    this.#draw();
  }

  /** @param {1 | -1} direction */
  sideways(direction) {
    const row = this.#slots.isColumn(this.slot) ? this.#slots.columns : this.#slots.cellsAndHome;
    this.goTo(row.at((row.indexOf(this.slot) + direction) % row.length) ?? this.slot);
  }

  /**
   * Goes to the pile right above or below. If there is none, down leads to the nearest column, and
   * up from a column to the nearest cell or foundation.
   * @param {1 | -1} direction
   */
  toRow(direction) {
    const [slots, { layout }] = [this.#slots, this.#table];
    const { x, y } = layout.corner(this.slot);
    const inLine = slots.all.filter((slot) => {
      const other = layout.corner(slot);
      return other.x === x && Math.sign(other.y - y) === direction;
    });
    const leavesRow = slots.isColumn(this.slot) === direction < 0;
    const otherRow = leavesRow ? (direction > 0 ? slots.columns : slots.cellsAndHome) : [];
    const choices = inLine.length > 0 ? inLine : otherRow;
    if (choices.length > 0) this.goTo(layout.nearest(choices, x + layout.cardWidth / 2, y));
  }

  /** @param {1 | -1} direction Moves one card up or down, or to the other row at the pile's end. */
  alongPile(direction) {
    const buriedBy = this.#buriedBy - direction;
    const next =
      this.#slots.isColumn(this.slot) && buriedBy >= 0 ? this.#pile.at(-1 - buriedBy) : undefined;
    if (next) this.goTo(this.slot, next);
    else this.toRow(direction);
  }

  /** A board of another variant has other slots, so the cursor starts again. */
  #followBoard() {
    const { slots } = this.#table;
    if (slots !== this.#slots) [this.#slots, this.slot] = [slots, slots.firstColumn];
    this.goTo(this.slot);
  }

  get #pile() {
    return this.#slots.pile(this.#table.board, this.slot);
  }

  #draw() {
    const table = this.#table;
    if (!table.root.classList.contains("keyed")) return;
    const target = this.card ?? this.slot;
    table.mark("cursor", [target]);
    table.root.setAttribute("aria-activedescendant", table.elementOf(target)?.id ?? "");
  }
}
