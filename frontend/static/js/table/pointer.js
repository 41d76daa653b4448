/** @import { Card } from "../rules/cards.js" */
/** @import { Point } from "./drag.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */
import { find } from "../rules/board.js";
import { whyNotLift } from "../rules/moves.js";
import { Drag } from "./drag.js";
import { placeOf } from "./slots.js";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Card | undefined} card
 * @property {number | undefined} slot
 * @property {Card | null} selected What was selected when it began.
 * @property {boolean} secondary It is with the right button.
 * @property {Point} point
 * @property {number} at
 * @property {boolean} peeks The card is only looked at.
 * @property {boolean} [selects] It has lasted long enough to select the card.
 * @property {Drag} [drag]
 */

// A fast tap slides a little. One made on the way to the next card slides further, but is brief.
const TAP_SLACK_PX = 8;
const FLICK_MS = 130;
// Just under the gap between the moves of the fastest players, at four a second.
const DOUBLE_CLICK_MS = 240;
// A tap that only selects has uncovered no card, so its second half can be waited for longer.
const DOUBLE_SELECT_MS = 450;
// A slower double tap lands on the card that its first half uncovered, and must not play that too.
// Someone who means that card aims anew, about a fingertip further up.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 16;
const LONG_PRESS_MS = 450;
const PEEK_MS = 250;

/** Drags, taps and peeks, by mouse, pen or finger. */
export class PointerInput {
  /** If not, a tap selects, and the next one names the destination. */
  tapMoves = true;
  /** @type {Press | null} */
  #press = null;
  /** @type {Press | null} */
  #lastTap = null;
  /** @type {{ point: Point, at: number } | null} The latest tap or right click that made a move. */
  #lastMove = null;
  #longPressTimer = 0;
  #table;
  #hand;

  /**
   * @param {Table} table
   * @param {Hand | null} hand None for a viewer, who can only peek.
   */
  constructor(table, hand) {
    this.#table = table;
    this.#hand = hand;
    const { root } = table;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#slide(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#press?.pointer) this.#letGo();
    });
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // Else the browser follows each tap with made-up mouse events, and a frame for them.
    root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    root.addEventListener("click", (event) => this.#activate(event));
    table.addEventListener("change", () => this.#letGo());
  }

  get #player() {
    return this.#hand?.seat.mayPlay() ? this.#hand : null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#press?.drag || (event.button !== 0 && event.button !== 2)) return;
    // With two thumbs, the next tap can begin before this one has ended.
    if (this.#press) this.#lift(this.#press, this.#press.point, event.timeStamp);
    const [table, hand, point] = [this.#table, this.#player, this.#pointOf(event)];
    const { card, slot } = this.#namedBy(event) ?? {
      card: table.layout.cardAt(table.board, point.x, point.y),
      slot: table.layout.slotAt(point.x, point.y),
    };
    const covered = Boolean(card && table.spotOf(card)?.covered);
    const secondary = event.button === 2 || event.ctrlKey;
    if (secondary && !covered) {
      const click = { point, at: event.timeStamp };
      if (card && !this.#repeatsMove(click)) this.#noteMove(click, () => hand?.putAway(card));
      return;
    }
    if (!secondary && hand && this.#finishesDoubleClick(hand, point, event.timeStamp)) return;

    const peeks = !hand || secondary || Boolean(card && whyNotLift(table.board, card));
    const [pointer, at, selected] = [event.pointerId, event.timeStamp, hand?.selected ?? null];
    this.#press = { pointer, card, slot, point, at, peeks, secondary, selected };
    if (event.isTrusted) table.root.setPointerCapture(pointer);
    if (!card) return;
    if (peeks) table.mark("peeked", [card]);
    else if (!selected) this.#longPressTimer = setTimeout(() => this.#hold(), LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId || !press.card) return;
    const [table, point] = [this.#table, this.#pointOf(event)];
    if (press.peeks) {
      const card = table.layout.cardAt(table.board, point.x, point.y);
      return table.mark("peeked", card ? [card] : []);
    }
    if (!press.drag && distance(point, press.point) > TAP_SLACK_PX) {
      clearTimeout(this.#longPressTimer);
      this.#hand?.select(null);
      press.drag = new Drag(table, press.card, press.point);
    }
    press.drag?.moveTo(point);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointer === event.pointerId)
      this.#lift(press, this.#pointOf(event), event.timeStamp);
  }

  /**
   * @param {Press} press
   * @param {Point} point
   * @param {number} at
   */
  #lift(press, point, at) {
    const hand = this.#player;
    const [heldMs, slid] = [at - press.at, distance(point, press.point)];
    const to = press.drag?.aim(point);
    const flick = heldMs < FLICK_MS && slid < this.#table.layout.cardWidth / 3;
    const looked = press.peeks && !press.selected && heldMs > PEEK_MS && slid <= TAP_SLACK_PX;
    this.#letGo();
    if (!hand || press.secondary || looked) return;
    if (press.card && to && !flick) hand.seat.move({ card: press.card, to });
    else if (flick || !(press.drag || press.selects)) {
      // It was a tap, even if it was taken for a drag or, on a busy page, for a long press.
      if (press.drag || press.selects) hand.select(press.selected);
      if (this.tapMoves && !hand.selected && this.#repeatsMove(press)) return;
      this.#lastTap = press;
      this.#noteMove(press, () => this.#tap(hand, press.card, press.slot));
    }
  }

  /**
   * @param {{ point: Point, at: number }} press
   * @param {() => void} play
   */
  #noteMove(press, play) {
    const before = this.#table.board;
    play();
    this.#lastMove = this.#table.board === before ? null : press;
  }

  /** @param {{ point: Point, at: number }} press */
  #repeatsMove({ point, at }) {
    const last = this.#lastMove;
    return last && at - last.at < DOUBLE_TAP_MS && distance(point, last.point) < DOUBLE_TAP_PX;
  }

  /**
   * @param {Hand} hand
   * @param {Card | undefined} card
   * @param {number | undefined} slot
   */
  #tap(hand, card, slot) {
    const { selected } = hand;
    const place = slot === undefined ? undefined : placeOf(slot);
    if (selected && place && place !== find(this.#table.board, selected).place) {
      hand.sendSelected(place);
    } else if (!card || card === selected) hand.select(null);
    else if (this.tapMoves && !selected) hand.tap(card);
    else hand.select(card);
  }

  /** A long press selects, so that the next tap can name any destination. It may yet be a drag. */
  #hold() {
    const press = this.#press;
    if (!press?.card) return;
    this.#hand?.select(press.card);
    press.selects = true;
  }

  /**
   * @param {Hand} hand
   * @param {Point} point
   * @param {number} at
   */
  #finishesDoubleClick(hand, point, at) {
    const first = this.#lastTap;
    this.#lastTap = null;
    if (!first?.card || distance(point, first.point) > TAP_SLACK_PX) return false;
    if (hand.selected === first.card && at - first.at < DOUBLE_SELECT_MS) hand.putAway(first.card);
    else if (hand.tapped === first.card && at - first.at < DOUBLE_CLICK_MS) hand.putTappedAway();
    else return false;
    return true;
  }

  /**
   * Some screen readers click with no pointer at all.
   * @param {MouseEvent & { pointerType?: string }} event
   */
  #activate({ detail, target, pointerType }) {
    const [hand, named] = [this.#player, this.#table.identify(target)];
    if (hand && named && detail === 0 && !pointerType) this.#tap(hand, named.card, named.slot);
  }

  /**
   * Others press the very middle of what they name, whatever else lies there.
   * @param {PointerEvent} event
   */
  #namedBy({ target, clientX: x, clientY: y }) {
    if (!(target instanceof Element)) return null;
    const box = target.getBoundingClientRect();
    const centred = distance({ x, y }, { x: box.x + box.width / 2, y: box.y + box.height / 2 }) < 2;
    return centred && !target.contains(document.elementFromPoint(x, y))
      ? this.#table.identify(target)
      : null;
  }

  #letGo() {
    clearTimeout(this.#longPressTimer);
    this.#press?.drag?.end();
    this.#press = null;
    this.#table.mark("peeked", []);
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#table.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
