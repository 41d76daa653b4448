/** @import { Card } from "../rules/cards.js" */
/** @import { Table } from "./table.js" */
import { LANES, pileAt } from "./slots.js";

/** The keyboard's place on the table. A screen reader follows it as the active descendant. */
export class Cursor {
  slot = LANES;
  /** How many cards lie on the one that it points at. */
  #buriedBy = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { root } = table;
    table.addEventListener("change", () => this.goTo(this.slot));
    root.addEventListener("pointerdown", () => root.classList.remove("keyed"));
    root.addEventListener("keyup", ({ key }) => key === "Tab" && this.appear());
  }

  /** @returns {Card | undefined} */
  get card() {
    return this.#pile.at(-1 - this.#buriedBy);
  }

  appear() {
    const { root } = this.#table;
    root.classList.toggle("keyed", true);
    // Asking for the focus works out every style anew, even if it is there already.
    if (document.activeElement !== root) root.focus({ preventScroll: true });
    this.#draw();
  }

  /**
   * @param {number} slot
   * @param {Card} [card] Else the exposed one.
   */
  goTo(slot, card) {
    this.slot = slot;
    this.#buriedBy = card ? this.#pile.length - 1 - this.#pile.indexOf(card) : 0;
    this.#draw();
  }

  /** @param {1 | -1} way */
  sideways(way) {
    this.goTo(this.slot - (this.slot % LANES) + ((this.slot + way + LANES) % LANES));
  }

  /** @param {1 | -1} way Down to the columns, or up to the cells and foundations. */
  toRow(way) {
    const slot = (this.slot % LANES) + (way > 0 ? LANES : 0);
    if (slot !== this.slot) this.goTo(slot);
  }

  /** @param {1 | -1} way Card by card, and then out of the pile. */
  alongPile(way) {
    const buriedBy = this.#buriedBy - way;
    const next = this.slot >= LANES && buriedBy >= 0 ? this.#pile.at(-1 - buriedBy) : undefined;
    if (next) this.goTo(this.slot, next);
    else this.toRow(way);
  }

  get #pile() {
    return pileAt(this.#table.board, this.slot);
  }

  #draw() {
    const table = this.#table;
    if (!table.root.classList.contains("keyed")) return;
    const target = this.card ?? this.slot;
    table.mark("cursor", [target]);
    table.root.setAttribute("aria-activedescendant", table.elementOf(target)?.id ?? "");
  }
}
