/** @import { Variant } from "../rules/variants.js" */
/** @import { MoveInput } from "./move-input.js" */
/** @import { Table } from "./table.js" */
/** @import { Announcer } from "./announcer.js" */
import { isOnControl, isTyping } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { find } from "../rules/board.js";
import { whyNot } from "../rules/moves.js";
import { HOME, isCell, placesOf } from "../rules/variants.js";
import { Cursor } from "./cursor.js";
import { noCardIn, pileName } from "./descriptions.js";
import { freeCell, runHead } from "./destinations.js";
import { keyOfPlace } from "./slots.js";

/**
 * The name of a pressed key. On layouts with non-Latin letters, or with digits that need Shift, the
 * key's physical position is used.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (code.startsWith("Digit") && key !== "?") return code.slice(-1);
  if (key.length > 1) return key;
  return (key > "~" && code.startsWith("Key") ? code.slice(-1) : key).toLowerCase();
}

/**
 * Shift+F finishes a game. So does F alone, unless the variant has a cell of that name.
 * @param {KeyboardEvent} event
 * @param {Variant} variant
 */
export const isFinishKey = (event, variant) =>
  keyOf(event) === "f" && (event.shiftKey || !isCell(variant, "f"));

/** Keyboard play: moves in standard notation, or the arrow keys and Enter. */
export class KeyboardInput {
  #table;
  #input;
  #announcer;
  #cursor;

  /**
   * @param {Table} table
   * @param {MoveInput} input
   * @param {Announcer} announcer
   */
  constructor(table, input, announcer) {
    this.#table = table;
    this.#input = input;
    this.#announcer = announcer;
    this.#cursor = new Cursor(table);
    const { root, signal } = table;
    const { role } = root;
    Object.assign(root, { role: "application", tabIndex: 0 });
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => {
      root.role = role;
      root.removeAttribute("tabindex");
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    if (!this.#input.actions.mayPlay() || (isOnControl(event) && ["Enter", " "].includes(key)))
      return;
    if (isFinishKey(event, this.#table.board.variant)) return;
    const act = this.#actionOf(key);
    if (!act) return;
    event.preventDefault();
    this.#cursor.appear();
    if (!event.repeat || key.startsWith("Arrow")) act();
  }

  /** @param {string} key */
  #actionOf(key) {
    const place = placesOf(this.#table.board.variant).find((each) => keyOfPlace(each) === key);
    if (place) return () => this.#choosePlace(place);
    /** @type {Record<string, () => void>} */
    const actions = {
      0: () => this.#sendToCell(),
      ArrowLeft: () => this.#cursor.sideways(-1),
      ArrowRight: () => this.#cursor.sideways(1),
      ArrowUp: () => this.#vertically(-1),
      ArrowDown: () => this.#vertically(1),
      Enter: () => this.#enter(),
      " ": () => this.#playBest(),
      Escape: () => this.#putDown(),
      r: () => this.#read([this.#cursor.slot]),
      t: () => this.#read(this.#table.slots.all),
    };
    return actions[key];
  }

  /** @param {string} place A source, or the destination of the selected cards. */
  #choosePlace(place) {
    const [input, { board, slots }] = [this.#input, this.#table];
    const from = input.selected && slots.ofCard(board, input.selected);
    if (typeof from !== "number") return this.#pickFrom(place, -1);
    if (slots.placeOf(from) === place)
      return place === HOME ? this.#pickFrom(HOME, from) : this.#putDown();
    // `h` stands for every foundation, so the destination decides which card is meant.
    const tops = slots.placeOf(from) === HOME ? [from, ...slots.foundations] : [];
    const fitting = tops
      .flatMap((slot) => slots.pile(board, slot).slice(-1))
      .find((card) => !whyNot(board, card, place));
    if (fitting) input.select(fitting);
    input.sendSelected(place);
    this.#cursor.goTo(slots.ofPlace(place));
  }

  /**
   * @param {string} place
   * @param {number} after Prefer a slot after this one, so that `h` cycles through the foundations.
   */
  #pickFrom(place, after) {
    const { board, slots } = this.#table;
    const inPlace = slots.all.filter((slot) => slots.placeOf(slot) === place);
    const filled = inPlace.filter((slot) => slots.pile(board, slot).length > 0);
    const slot = filled.find((each) => each > after) ?? filled[0];
    if (slot === undefined) {
      return this.#input.actions.refuse({ code: "empty", message: noCardIn(board.variant, place) });
    }
    const head = runHead(board, slots.pile(board, slot));
    this.#cursor.goTo(slot, head);
    this.#input.select(head ?? null);
  }

  /** @param {1 | -1} direction */
  #vertically(direction) {
    const [cursor, { selected }, { board, slots }] = [this.#cursor, this.#input, this.#table];
    if (!selected) return cursor.alongPile(direction);
    // In the selection's own column, the arrows choose how much of the run is to move.
    const pile = slots.pile(board, cursor.slot);
    const run = pile.slice(pile.indexOf(runHead(board, pile) ?? ""));
    const next = run.includes(selected) ? run[run.indexOf(selected) + direction] : undefined;
    if (!next) return cursor.toRow(direction);
    cursor.goTo(cursor.slot, next);
    this.#input.select(next);
  }

  #enter() {
    const { selected } = this.#input;
    const place = this.#table.slots.placeOf(this.#cursor.slot);
    if (!selected) this.#input.select(this.#cursor.card ?? null);
    else if (find(this.#table.board, selected).place === place) this.#putDown();
    else this.#input.sendSelected(place);
  }

  #sendToCell() {
    const cell = freeCell(this.#table.board);
    if (cell) return this.#input.sendSelected(cell);
    this.#input.select(null);
    this.#input.actions.refuse({ code: "malformed", message: gettext("This game has no cells") });
  }

  #playBest() {
    const card = this.#input.selected ?? this.#cursor.card;
    if (card) this.#input.tap(card);
  }

  #putDown() {
    if (this.#input.selected) this.#announcer.say(gettext("Put down."));
    this.#input.select(null);
  }

  /** @param {number[]} which The slots to read aloud. */
  #read(which) {
    const { board, slots } = this.#table;
    const piles = which.map((slot) => {
      const pile = slots.pile(board, slot);
      const shown = slots.placeOf(slot) === HOME ? pile.slice(-1) : pile;
      const place = this.#table.elementOf(slot)?.ariaLabel ?? "";
      return interpolate(gettext("%(place)s: %(cards)s."), { place, cards: pileName(shown) });
    });
    this.#announcer.say(piles.join(" "));
  }
}
