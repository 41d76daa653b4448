/** @import { Card } from "../rules/cards.js" */
/** @import { Refusal } from "../rules/moves.js" */
/** @import { Table } from "./table.js" */
import { CELLS, COLUMNS, find, HOME } from "../rules/board.js";
import { whyNot, whyNotLift } from "../rules/moves.js";
import { bestMove, whyStuck } from "./best-move.js";

/**
 * @typedef {object} Hands What the table's input leads to.
 * @property {() => boolean} mayPlay
 * @property {(card: Card, to: string) => void} move
 * @property {(refusal: Refusal) => void} refuse
 *
 * @typedef {{ pointer: number, card: Card, x: number, y: number, dragging: boolean }} Grip
 */

// A fast tap slides a little.
const TAP_SLACK_PX = 8;

/** Drags and taps, by mouse, pen or finger. */
export class PointerInput {
  /** @type {Grip | null} */
  #grip = null;
  #table;
  #hands;

  /**
   * @param {Table} table
   * @param {Hands} hands
   */
  constructor(table, hands) {
    this.#table = table;
    this.#hands = hands;
    table.root.addEventListener("pointerdown", (event) => this.#press(event));
    table.root.addEventListener("pointermove", (event) => this.#slide(event));
    table.root.addEventListener("pointerup", (event) => this.#lift(event));
    table.root.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#grip?.pointer) this.#letGo();
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const element = event.target instanceof Element ? event.target.closest("[data-card]") : null;
    const card = element?.getAttribute("data-card");
    if (!card || event.button !== 0 || this.#grip || !this.#hands.mayPlay()) return;
    const refusal = whyNotLift(this.#table.board, card);
    if (refusal) return this.#hands.refuse(refusal);
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    this.#grip = { pointer, card, x, y, dragging: false };
    this.#table.root.setPointerCapture(pointer);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    const { board } = this.#table;
    if (!grip.dragging && Math.hypot(dx, dy) > TAP_SLACK_PX) {
      grip.dragging = true;
      this.#table.light([...COLUMNS, ...CELLS, HOME].filter((to) => !whyNot(board, grip.card, to)));
    }
    if (grip.dragging) this.#table.hold(find(board, grip.card).pile, dx, dy);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    if (grip.dragging) this.#drop(grip, event);
    else this.#tap(grip.card);
    this.#letGo();
  }

  /** @param {Card} card */
  #tap(card) {
    const { board } = this.#table;
    // Taking a card back is rare and costs a move, so it needs a drag.
    if (find(board, card).place === HOME) return;
    const to = bestMove(board, card);
    if (to) return this.#hands.move(card, to);
    const refusal = whyStuck(board, card);
    if (refusal) this.#hands.refuse(refusal);
  }

  /**
   * People aim with the pointer or with the card, so whichever is over a legal place wins.
   * @param {Grip} grip
   * @param {PointerEvent} event
   */
  #drop({ card, x, y }, { clientX, clientY }) {
    const { board, layout, root, spots } = this.#table;
    const { left, top } = root.getBoundingClientRect();
    const spot = spots.get(card) ?? { x: 0, y: 0 };
    const aims = [
      layout.placeAt(clientX - left, clientY - top),
      layout.placeAt(
        spot.x + clientX - x + layout.cardWidth / 2,
        spot.y + clientY - y + layout.cardHeight / 2,
      ),
    ];
    const { place } = find(board, card);
    // Put back where it came from: the player has thought better of it.
    if (aims[0] === place) return;
    const to = aims.find((aim) => aim && !whyNot(board, card, aim)) ?? aims[0];
    if (to) this.#hands.move(card, to);
  }

  #letGo() {
    this.#grip = null;
    this.#table.release();
  }
}
