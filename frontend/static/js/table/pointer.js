/** @import { Card } from "../rules/cards.js" */
/** @import { Point } from "./drag.js" */
/** @import { MoveInput } from "./move-input.js" */
/** @import { Table } from "./table.js" */
import { find } from "../rules/board.js";
import { Drag } from "./drag.js";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Card | undefined} card
 * @property {number | undefined} slot
 * @property {Card | null} selected What was selected when it began.
 * @property {boolean} secondary It was made with the right mouse button.
 * @property {Point} point
 * @property {number} at
 * @property {boolean} peeks The press only raises the card to show it, and cannot move it.
 * @property {boolean} [selects] It has lasted long enough to select the card.
 * @property {Drag} [drag]
 */

// A fast tap slides a little. A flick, made on the way to the next card, slides further but is
// brief.
const TAP_TOLERANCE_PX = 8;
const FLICK_MS = 130;
// Just under the time between moves of the fastest players, who make four moves per second.
const DOUBLE_CLICK_MS = 240;
// A tap that only selects uncovers no card, so it is safe to wait longer for a second tap.
const DOUBLE_SELECT_MS = 450;
// The second tap of a slow double tap lands on the card that the first one uncovered, and must not
// play it. A player who wants that card aims again, about a fingertip higher.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 16;
const LONG_PRESS_MS = 450;
const PEEK_MS = 250;

/** Drags, taps and peeks, by mouse, pen or finger. */
export class PointerInput {
  /** If false, a tap selects a card, and the next tap chooses its destination. */
  tapMoves = true;
  /** @type {Press | null} */
  #press = null;
  /** @type {Press | null} */
  #lastTap = null;
  /** @type {{ point: Point, at: number } | null} The latest tap or right click that made a move. */
  #lastMove = null;
  /** @type {MouseEvent | null} The latest click on something other than the table. */
  #outsideClick = null;
  #longPressTimer = 0;
  #table;
  #input;

  /**
   * @param {Table} table
   * @param {MoveInput | null} input Null for a spectator, who can only peek at cards.
   */
  constructor(table, input) {
    this.#table = table;
    this.#input = input;
    const { root, signal } = table;
    root.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    root.addEventListener("pointermove", (event) => this.#slide(event), { signal });
    root.addEventListener("pointerup", (event) => this.#up(event), { signal });
    root.addEventListener("lostpointercapture", (event) => this.#loseCapture(event), { signal });
    root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // Otherwise the browser follows each tap with emulated mouse events, which cost a frame.
    root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
      signal,
    });
    root.addEventListener("click", (event) => this.#activate(event), { signal });
    addEventListener("click", (event) => this.#noteClick(event), { capture: true, signal });
    table.addEventListener("change", () => this.#endPress());
    signal.addEventListener("abort", () => this.#endPress());
  }

  get #player() {
    return this.#input?.actions.mayPlay() ? this.#input : null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#press?.drag || (event.button !== 0 && event.button !== 2)) return;
    if (this.#repeatsOutsideClick(event)) return;
    // With two thumbs, the next tap can begin before this one has ended.
    if (this.#press) this.#release(this.#press, this.#press.point, event.timeStamp);
    const [table, input, point] = [this.#table, this.#player, this.#pointOf(event)];
    const { card, slot } = this.#assistiveTarget(event) ?? {
      card: table.layout.cardAt(table.board, point.x, point.y),
      slot: table.layout.slotAt(point.x, point.y),
    };
    const covered = Boolean(card && table.spotOf(card)?.covered);
    const secondary = event.button === 2 || event.ctrlKey;
    if (secondary && !covered) {
      const click = { point, at: event.timeStamp };
      if (card && !this.#repeatsMove(click)) this.#noteMove(click, () => input?.putAway(card));
      return;
    }
    if (!secondary && input && this.#finishesDoubleClick(input, point, event.timeStamp)) return;

    const peeks = !input || secondary || Boolean(card && input.whyNotLift(card));
    const [pointer, at, selected] = [event.pointerId, event.timeStamp, input?.selected ?? null];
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
    if (!press.drag && distance(point, press.point) > TAP_TOLERANCE_PX) {
      clearTimeout(this.#longPressTimer);
      this.#input?.select(null);
      press.drag = new Drag(table, press.card, press.point);
    }
    press.drag?.moveTo(point);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointer === event.pointerId)
      this.#release(press, this.#pointOf(event), event.timeStamp);
  }

  /** @param {PointerEvent} event */
  #loseCapture({ pointerId }) {
    if (pointerId === this.#press?.pointer) this.#endPress();
  }

  /** @param {MouseEvent} click */
  #noteClick(click) {
    this.#outsideClick = click.composedPath().includes(this.#table.root) ? null : click;
  }

  /**
   * A button over the table, such as a dialog's, disappears at the first tap of a double tap. The
   * second tap must not play the card that was under it.
   * @param {PointerEvent} event
   */
  #repeatsOutsideClick(event) {
    const click = this.#outsideClick;
    if (!click || event.timeStamp - click.timeStamp >= DOUBLE_TAP_MS) return false;
    return distance(event, click) < DOUBLE_TAP_PX;
  }

  /**
   * @param {Press} press
   * @param {Point} point
   * @param {number} at
   */
  #release(press, point, at) {
    const input = this.#player;
    const [heldMs, slid] = [at - press.at, distance(point, press.point)];
    const to = press.drag?.aim(point);
    const flick = heldMs < FLICK_MS && slid < this.#table.layout.cardWidth / 3;
    const onlyPeeked =
      press.peeks && !press.selected && heldMs > PEEK_MS && slid <= TAP_TOLERANCE_PX;
    this.#endPress();
    if (!input || press.secondary || onlyPeeked) return;
    if (press.card && to && !flick) input.actions.move({ card: press.card, to });
    else if (flick || !(press.drag || press.selects)) {
      // It was a tap, even if it was mistaken for a drag or, on a busy page, for a long press.
      if (press.drag || press.selects) input.select(press.selected);
      if (this.tapMoves && !input.selected && this.#repeatsMove(press)) return;
      this.#lastTap = press;
      this.#noteMove(press, () => this.#tap(input, press.card, press.slot));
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
   * @param {MoveInput} input
   * @param {Card | undefined} card
   * @param {number | undefined} slot
   */
  #tap(input, card, slot) {
    const { selected } = input;
    const place = slot === undefined ? undefined : this.#table.slots.placeOf(slot);
    if (selected && place && place !== find(this.#table.board, selected).place) {
      input.sendSelected(place);
    } else if (!card || card === selected) input.select(null);
    else if (this.tapMoves && !selected) input.tap(card);
    else input.select(card);
  }

  /**
   * A long press selects, so the next tap can choose any destination. It can still become a drag.
   */
  #hold() {
    const press = this.#press;
    if (!press?.card) return;
    this.#input?.select(press.card);
    press.selects = true;
  }

  /**
   * @param {MoveInput} input
   * @param {Point} point
   * @param {number} at
   */
  #finishesDoubleClick(input, point, at) {
    const first = this.#lastTap;
    this.#lastTap = null;
    if (!first?.card || distance(point, first.point) > TAP_TOLERANCE_PX) return false;
    if (input.selected === first.card && at - first.at < DOUBLE_SELECT_MS)
      input.putAway(first.card);
    else if (input.tapped === first.card && at - first.at < DOUBLE_CLICK_MS) input.putTappedAway();
    else return false;
    return true;
  }

  /**
   * Some screen readers send a click with no pointer events.
   * @param {MouseEvent & { pointerType?: string }} event
   */
  #activate({ detail, target, pointerType }) {
    const [input, named] = [this.#player, this.#table.identify(target)];
    if (input && named && detail === 0 && !pointerType) this.#tap(input, named.card, named.slot);
  }

  /**
   * Other screen readers press the exact centre of their target, even if another card covers it.
   * @param {PointerEvent} event
   */
  #assistiveTarget({ target, clientX: x, clientY: y }) {
    if (!(target instanceof Element)) return null;
    const box = target.getBoundingClientRect();
    const centred = distance({ x, y }, { x: box.x + box.width / 2, y: box.y + box.height / 2 }) < 2;
    return centred && !target.contains(document.elementFromPoint(x, y))
      ? this.#table.identify(target)
      : null;
  }

  #endPress() {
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
