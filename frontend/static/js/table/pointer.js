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
 * @typedef {{ pointer: number, card: Card, x: number, y: number, at: number, dragging: boolean }} Grip
 */

// A fast tap slides a little.
const TAP_SLACK_PX = 8;
// Just under the gap between the moves of the fastest players, at four a second.
const DOUBLE_CLICK_MS = 240;

/** Drags and taps, by mouse, pen or finger. */
export class PointerInput {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {{ card: Card, from: string, x: number, y: number, at: number } | null} */
  #lastTap = null;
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
    if (this.#isSecondClick(event)) return;
    const refusal = whyNotLift(this.#table.board, card);
    if (refusal) return this.#hands.refuse(refusal);
    const { pointerId: pointer, clientX: x, clientY: y, timeStamp: at } = event;
    this.#grip = { pointer, card, x, y, at, dragging: false };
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
    else this.#tap(grip);
    this.#letGo();
  }

  /**
   * The second half of a double click would play the card that the first half uncovered.
   * @param {PointerEvent} event
   */
  #isSecondClick({ clientX, clientY, timeStamp }) {
    const tap = this.#lastTap;
    return (
      tap !== null &&
      timeStamp - tap.at < DOUBLE_CLICK_MS &&
      Math.hypot(clientX - tap.x, clientY - tap.y) <= TAP_SLACK_PX &&
      find(this.#table.board, tap.card).place !== tap.from
    );
  }

  /** @param {Grip} grip */
  #tap({ card, x, y, at }) {
    const { board } = this.#table;
    const from = find(board, card).place;
    // Taking a card back is rare and costs a move, so it needs a drag.
    if (from === HOME) return;
    this.#lastTap = { card, from, x, y, at };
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
