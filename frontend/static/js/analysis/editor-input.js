/** @import { Card } from "../rules/cards.js" */
/** @import { Point } from "../table/drag.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Target } from "./edits.js" */
import { isOnControl, isTyping } from "../dom.js";
import { gettext } from "../i18n.js";
import { columnAt, find } from "../rules/board.js";
import { HOME, isColumn, placesOf } from "../rules/variants.js";
import { Cursor } from "../table/cursor.js";
import { keyOf } from "../table/keyboard.js";
import { keyOfPlace } from "../table/slots.js";
import { putCard } from "./edits.js";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Card | undefined} card
 * @property {number | undefined} slot
 * @property {Point} point
 * @property {Point} corner Where the card lay.
 * @property {boolean} [drags]
 * @property {Target} [target]
 */

const TAP_TOLERANCE_PX = 8;

/** The editor's pointer and keys. Unlike the table's own, they take one card from any depth. */
export class EditorInput {
  /** @type {Press | null} */
  #press = null;
  #editor;
  #table;
  #cursor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#table = editor.table;
    this.#cursor = new Cursor(editor.table);
    const { root, signal } = editor.table;
    Object.assign(root, { role: "application", tabIndex: 0 });
    root.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    root.addEventListener("pointermove", (event) => this.#slide(event), { signal });
    root.addEventListener("pointerup", (event) => this.#end(event, true), { signal });
    root.addEventListener("lostpointercapture", (event) => this.#end(event, false), { signal });
    root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    root.addEventListener("click", (event) => this.#activate(event), { signal });
    addEventListener("keydown", (event) => this.#pressKey(event), { signal });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#press || event.button !== 0) return;
    const [table, point] = [this.#table, this.#pointOf(event)];
    const card = table.layout.cardAt(table.board, point.x, point.y);
    const slot = table.layout.slotAt(point.x, point.y);
    const corner = (card && table.spotOf(card)) || point;
    this.#press = { pointer: event.pointerId, card, slot, point, corner };
    if (event.isTrusted) table.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const [press, table, editor] = [this.#press, this.#table, this.#editor];
    if (press?.pointer !== event.pointerId || !press.card) return;
    const { card, corner } = press;
    const point = this.#pointOf(event);
    const [dx, dy] = [point.x - press.point.x, point.y - press.point.y];
    if (!press.drags && Math.hypot(dx, dy) <= TAP_TOLERANCE_PX) return;
    press.drags = true;
    editor.select(null);
    const target = this.#targetAt(card, point, corner.y + dy);
    press.target = target;
    // A column opens a gap for the card. Any other place only lights up.
    const opens = target && isColumn(editor.board.variant, target.place);
    table.hold([card], 0, 0);
    table.show((opens && putCard(editor.board, card, target)) || editor.board);
    table.mark("aimed", target && !opens ? table.targets([{ card, to: target.place }]) : []);
    const spot = table.spotOf(card) ?? corner;
    table.hold([card], corner.x + dx - spot.x, corner.y + dy - spot.y);
  }

  /**
   * @param {Card} card
   * @param {Point} point
   * @param {number} top Where the dragged card's upper edge is.
   * @returns {Target | undefined}
   */
  #targetAt(card, point, top) {
    const { layout, slots } = this.#table;
    const slot = layout.slotAt(point.x, point.y);
    if (slot === undefined) return undefined;
    const place = slots.placeOf(slot);
    const size = columnAt(this.#editor.board, place).filter((each) => each !== card).length + 1;
    const offsets = Array.from({ length: size }, (_, depth) =>
      Math.abs(layout.spot(slot, depth, size).y - top),
    );
    return { place, depth: offsets.indexOf(Math.min(...offsets)) };
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} completed False if the browser took the pointer away.
   */
  #end({ pointerId }, completed) {
    const [press, table, editor] = [this.#press, this.#table, this.#editor];
    if (press?.pointer !== pointerId) return;
    this.#press = null;
    if (completed && press.card && press.target) editor.put(press.card, press.target);
    else if (completed && !press.drags) editor.choose(press.card, press.slot);
    table.show(editor.board);
    table.mark("aimed", []);
    table.release();
  }

  /**
   * Some screen readers send a click with no pointer events.
   * @param {MouseEvent & { pointerType?: string }} event
   */
  #activate({ detail, target, pointerType }) {
    const named = this.#table.identify(target);
    if (named && detail === 0 && !pointerType) this.#editor.choose(named.card, named.slot);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const [key, editor, cursor] = [keyOf(event), this.#editor, this.#cursor];
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || this.#press) return;
    if (isOnControl(event) && ["Enter", " "].includes(key)) return;
    const place = placesOf(editor.board.variant).find((each) => keyOfPlace(each) === key);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => cursor.sideways(-1),
      ArrowRight: () => cursor.sideways(1),
      ArrowUp: () => cursor.alongPile(-1),
      ArrowDown: () => cursor.alongPile(1),
      Enter: () => editor.choose(cursor.card, cursor.slot),
      " ": () => editor.choose(cursor.card, cursor.slot),
      Escape: () => this.#putDown(),
      z: () => editor.undo(),
    };
    const act = place ? () => this.#choosePlace(place) : actions[key];
    if (!act) return;
    event.preventDefault();
    cursor.appear();
    act();
  }

  /**
   * As at the table: a source takes its exposed card, and a destination puts it on top.
   * @param {string} place
   */
  #choosePlace(place) {
    const [{ selected, board }, { slots }] = [this.#editor, this.#table];
    // `h` stands for every foundation, so it goes through them in turn.
    const cycles = place === HOME && (!selected || find(board, selected).place === HOME);
    const filled = slots.foundations.filter((slot) => slots.pile(board, slot).length > 0);
    const next = filled.find((slot) => selected && slot > this.#cursor.slot) ?? filled[0];
    this.#cursor.goTo((cycles ? next : undefined) ?? slots.ofPlace(place, selected ?? undefined));
    if (cycles) this.#editor.select(this.#cursor.card ?? null);
    else this.#editor.choose(this.#cursor.card, this.#cursor.slot);
  }

  #putDown() {
    if (this.#editor.selected) this.#editor.say(gettext("Put down."));
    this.#editor.select(null);
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#table.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
