/** @import { Card } from "../rules/cards.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Mark } from "./wording.js" */
import { make } from "../dom.js";
import { carry, find } from "../rules/board.js";
import { whyNot } from "../rules/moves.js";
import { placesOf } from "../rules/variants.js";
import { moveOfSelection } from "../table/destinations.js";
import { essence, legalMoves } from "./positions.js";
import { verdictMark } from "./wording.js";

/** Verdicts on the table: on each card that can move or, while one is picked up, on its places. */
export class TableMarks {
  /** @type {(move: Move) => Mark} */
  #markOf = () => "pending";
  /** @type {Map<Element, HTMLElement>} The badge on each marked card or slot. */
  #badges = new Map();
  /** @type {Card | undefined} */
  #lifted;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    // A drag, a tap and a key each pick cards up in their own way, but all show it by a class.
    const observer = new MutationObserver(
      () => this.#findLifted() !== this.#lifted && this.#paint(),
    );
    observer.observe(table.root, { subtree: true, attributeFilter: ["class"] });
  }

  /** @param {(move: Move) => Mark} markOf */
  draw(markOf) {
    this.#markOf = markOf;
    this.#paint();
  }

  /** The first card of the run that is dragged or selected. */
  #findLifted() {
    const { root, board } = this.#table;
    const cards = [...root.querySelectorAll(".card:is(.held, .selected)")].map(
      (card) => card.getAttribute("data-card") ?? "",
    );
    return cards.find((card) => find(board, card).pile.length === cards.length);
  }

  #paint() {
    this.#lifted = this.#findLifted();
    const marks = this.#lifted ? this.#onPlaces(this.#lifted) : this.#onCards();
    for (const badge of this.#badges.values()) badge.dataset.verdict = "";
    for (const [target, mark] of marks) {
      const element = this.#table.elementOf(target);
      if (!element) continue;
      const badge = this.#badges.get(element) ?? make("span", { class: "badge" }, verdictMark());
      if (!badge.parentElement) element.append(badge);
      badge.dataset.verdict = mark;
      this.#badges.set(element, badge);
    }
  }

  #onCards() {
    const { board } = this.#table;
    /** @type {Map<Card | number, Mark>} */
    const marks = new Map();
    for (const move of legalMoves(board)) {
      // A move from one cell to another changes nothing, and must not make its card look useful.
      if (essence(carry(board, move.card, move.to)) === essence(board)) continue;
      const both = [marks.get(move.card) ?? this.#markOf(move), this.#markOf(move)];
      const [other, mark = "pending"] = both;
      marks.set(move.card, both.includes("pending") ? "pending" : other === mark ? mark : "mixed");
    }
    return marks;
  }

  /** @param {Card} head */
  #onPlaces(head) {
    const table = this.#table;
    const { board } = table;
    const isDragged = table.elementOf(head)?.classList.contains("held");
    const moves = placesOf(board.variant)
      .map((to) => (isDragged ? { card: head, to } : moveOfSelection(board, head, to)))
      .filter(({ card, to }) => !whyNot(board, card, to));
    return new Map(moves.map((move) => [table.targets([move]).at(-1) ?? "", this.#markOf(move)]));
  }
}
