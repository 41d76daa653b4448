/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Announcer } from "../table/announcer.js" */
/** @import { Target } from "./edits.js" */
import { element, typedElement } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { columnAt, find } from "../rules/board.js";
import { HOME } from "../rules/variants.js";
import { applyAppearance } from "../settings.js";
import { Callout } from "../table/callout.js";
import { cardName, placeName } from "../table/descriptions.js";
import { Table } from "../table/table.js";
import { findVariant } from "../variants.js";
import { EditorInput } from "./editor-input.js";
import { putCard, refit } from "./edits.js";

/** A second table, on which any card can be put anywhere. It exists until it is closed. */
export class Editor {
  /** @type {Card | null} */
  selected = null;
  /** @type {Board[]} The boards that Undo leads back to. */
  #earlier = [];
  #variants = typedElement("editor-variant", HTMLSelectElement);
  #undoButton = typedElement("editor-undo", HTMLButtonElement);
  #announcer;
  #callout;

  /**
   * @param {Board} board
   * @param {Announcer} announcer
   * @param {(edited: Board | null) => void} onClose It gets null if nothing is to change.
   */
  constructor(board, announcer, onClose) {
    this.board = board;
    this.#announcer = announcer;
    this.table = new Table(element("editor-table"), board.variant);
    this.#callout = new Callout(this.table, element("notice"));
    element("notice").replaceChildren();
    const { signal, root } = this.table;
    /** @type {Record<string, () => void>} */
    const buttons = {
      "editor-undo": () => this.undo(),
      "editor-cancel": () => onClose(null),
      "editor-done": () => onClose(this.board === board ? null : this.board),
    };
    for (const [id, act] of Object.entries(buttons)) {
      element(id).addEventListener("click", act, { signal });
    }
    const changeVariant = () => this.#change(refit(this.board, findVariant(this.#variants.value)));
    this.#variants.addEventListener("change", changeVariant, { signal });
    element("settings").addEventListener("change", () => applyAppearance(this.table), { signal });
    applyAppearance(this.table);
    new EditorInput(this);
    this.#draw();
    root.focus({ preventScroll: true });
  }

  /** @param {Card | null} card */
  select(card) {
    this.selected = card;
    this.table.mark("selected", card ? [card] : []);
    if (card) this.say(interpolate(gettext("Picked up %(cards)s."), { cards: cardName(card) }));
  }

  /**
   * A tap or Enter. It picks a card up, or puts the selected one on the card or slot.
   * @param {Card | undefined} card
   * @param {number | undefined} slot
   */
  choose(card, slot) {
    const { selected } = this;
    if (!selected) return this.select(card ?? null);
    if (slot === undefined || card === selected) return this.select(null);
    const place = this.table.slots.placeOf(slot);
    const others = columnAt(this.board, place).filter((each) => each !== selected);
    this.put(selected, { place, depth: card ? others.indexOf(card) + 1 : undefined });
  }

  /**
   * @param {Card} card
   * @param {Target} target
   */
  put(card, target) {
    const edited = putCard(this.board, card, target);
    this.#change(edited ?? this.board);
    if (!edited) {
      const message = gettext("That cell is taken — move its card out first");
      this.#callout.show(message, card);
      return this.say(message);
    }
    const { place } = find(edited, card);
    const text = place === HOME ? gettext("%(cards)s home") : gettext("%(cards)s to %(place)s");
    this.say(interpolate(text, { cards: cardName(card), place: placeName(edited.variant, place) }));
  }

  undo() {
    this.board = this.#earlier.pop() ?? this.board;
    this.#draw();
  }

  /** @param {string} text */
  say(text) {
    this.#announcer.say(text);
  }

  /** @param {Board} board */
  #change(board) {
    if (JSON.stringify(board) !== JSON.stringify(this.board)) {
      this.#earlier.push(this.board);
      this.board = board;
    }
    this.#draw();
  }

  #draw() {
    this.select(null);
    this.table.show(this.board);
    this.#variants.value = this.board.variant.key;
    this.#undoButton.disabled = this.#earlier.length === 0;
  }
}
