/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */
/** @import { Voice } from "./voice.js" */
import { isOnControl, isTyping } from "../dom.js";
import { CELLS, find, HOME, PLACES } from "../rules/board.js";
import { whyNot } from "../rules/moves.js";
import { freeCell, runHead } from "./choices.js";
import { Cursor } from "./cursor.js";
import { pileAt, placeOf, SLOT_PLACES, slotOf } from "./slots.js";
import { pileName, placeName } from "./words.js";

const FOUNDATIONS = [0, 1, 2, 3].map((suit) => CELLS.length + suit);

/**
 * A key as the table names it. On a keyboard with other letters, or digits under Shift, its
 * position counts.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (code.startsWith("Digit") && key !== "?") return code.slice(-1);
  if (key.length > 1) return key;
  return (key > "~" && code.startsWith("Key") ? code.slice(-1) : key).toLowerCase();
}

/** Play in standard notation, or by arrows and Enter. */
export class KeyboardInput {
  #table;
  #hand;
  #voice;
  #cursor;

  /**
   * @param {Table} table
   * @param {Hand} hand
   * @param {Voice} voice
   */
  constructor(table, hand, voice) {
    this.#table = table;
    this.#hand = hand;
    this.#voice = voice;
    this.#cursor = new Cursor(table);
    Object.assign(table.root, { role: "application", tabIndex: 0 });
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    if (!this.#hand.seat.mayPlay() || (isOnControl(event) && ["Enter", " "].includes(key))) return;
    const act = this.#actionOf(key);
    if (!act) return;
    event.preventDefault();
    this.#cursor.appear();
    if (!event.repeat || key.startsWith("Arrow")) act();
  }

  /** @param {string} key */
  #actionOf(key) {
    if (PLACES.includes(key)) return () => this.#name(key);
    /** @type {Record<string, () => void>} */
    const actions = {
      0: () => this.#hand.sendSelected(freeCell(this.#table.board)),
      ArrowLeft: () => this.#cursor.sideways(-1),
      ArrowRight: () => this.#cursor.sideways(1),
      ArrowUp: () => this.#vertically(-1),
      ArrowDown: () => this.#vertically(1),
      Enter: () => this.#enter(),
      " ": () => this.#playBest(),
      Escape: () => this.#putDown(),
      r: () => this.#read([this.#cursor.slot]),
      t: () => this.#read([...SLOT_PLACES.keys()]),
    };
    return actions[key];
  }

  /** @param {string} place A source, or the destination of the selected cards. */
  #name(place) {
    const [hand, { board }] = [this.#hand, this.#table];
    const from = hand.selected && slotOf(board, hand.selected);
    if (typeof from !== "number") return this.#pickFrom(place, -1);
    if (placeOf(from) === place)
      return place === HOME ? this.#pickFrom(HOME, from) : this.#putDown();
    // `h` names all four foundations, so the destination tells which card is meant.
    const tops = placeOf(from) === HOME ? [from, ...FOUNDATIONS] : [];
    const fitting = tops
      .flatMap((slot) => pileAt(board, slot).slice(-1))
      .find((card) => !whyNot(board, card, place));
    if (fitting) hand.select(fitting);
    hand.sendSelected(place);
    this.#cursor.goTo(SLOT_PLACES.indexOf(place));
  }

  /**
   * @param {string} place
   * @param {number} after A foundation to pass over, with those before it.
   */
  #pickFrom(place, after) {
    const { board } = this.#table;
    const slots = [...SLOT_PLACES.keys()].filter((slot) => placeOf(slot) === place);
    const filled = slots.filter((slot) => pileAt(board, slot).length > 0);
    const slot = filled.find((each) => each > after) ?? filled[0];
    if (slot === undefined) {
      return this.#hand.seat.refuse({
        code: "empty",
        message: `There is no card in ${placeName(place)}`,
      });
    }
    const head = runHead(board, pileAt(board, slot));
    this.#cursor.goTo(slot, head);
    this.#hand.select(head ?? null);
  }

  /** @param {1 | -1} way */
  #vertically(way) {
    const [cursor, { selected }, { board }] = [this.#cursor, this.#hand, this.#table];
    if (!selected) return cursor.alongPile(way);
    // In the selection's own column, the arrows choose how much of the run is to move.
    const pile = pileAt(board, cursor.slot);
    const run = pile.slice(pile.indexOf(runHead(board, pile) ?? ""));
    const next = run.includes(selected) ? run[run.indexOf(selected) + way] : undefined;
    if (!next) return cursor.toRow(way);
    cursor.goTo(cursor.slot, next);
    this.#hand.select(next);
  }

  #enter() {
    const { selected } = this.#hand;
    const place = placeOf(this.#cursor.slot);
    if (!selected) this.#hand.select(this.#cursor.card ?? null);
    else if (find(this.#table.board, selected).place === place) this.#putDown();
    else this.#hand.sendSelected(place);
  }

  #playBest() {
    const card = this.#hand.selected ?? this.#cursor.card;
    if (card) this.#hand.tap(card);
  }

  #putDown() {
    if (this.#hand.selected) this.#voice.say("Put down.");
    this.#hand.select(null);
  }

  /** @param {number[]} slots */
  #read(slots) {
    const piles = slots.map((slot) => {
      const pile = pileAt(this.#table.board, slot);
      const shown = placeOf(slot) === HOME ? pile.slice(-1) : pile;
      return `${this.#table.elementOf(slot)?.ariaLabel}: ${pileName(shown)}.`;
    });
    this.#voice.say(piles.join(" "));
  }
}
