/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */
/** @import { Table } from "./table.js" */
/** @import { Announcer } from "./announcer.js" */

import { gettext, interpolate } from "../i18n.js";
import { find } from "../rules/board.js";
import { whyStaysHome } from "../rules/game.js";
import { whyNot, whyNotLift } from "../rules/moves.js";
import { HOME, isCell, placesOf } from "../rules/variants.js";
import { runName } from "./descriptions.js";
import { destinations, homeOrCell, moveOfSelection, whyStuck } from "./destinations.js";

/**
 * @typedef {object} PlayerActions What the table's inputs can ask the game to do.
 * @property {() => boolean} mayPlay
 * @property {() => boolean} [isStrict] Whether there is no undo and no take-back.
 * @property {boolean} [asksWhere] Whether a tap selects a card that could go to several places.
 * @property {(move: Move) => void} move
 * @property {() => void} undo
 * @property {(refusal: Refusal, card?: Card) => void} refuse
 *
 * @typedef {{ card: Card, to: string, before: Board }} Tap
 */

/** Turns selections and taps into moves. The pointer and the keyboard share it. */
export class MoveInput {
  /** @type {Card | null} The first card of the selected run. */
  selected = null;
  /** @type {Tap | null} The tap that made the latest move, until the board changes again. */
  #tap = null;
  #table;
  #announcer;

  /**
   * @param {Table} table
   * @param {PlayerActions} actions
   * @param {Announcer} announcer
   */
  constructor(table, actions, announcer) {
    this.#announcer = announcer;
    this.#table = table;
    this.actions = actions;
    table.addEventListener("change", () => {
      this.#tap = null;
      this.select(null);
    });
  }

  /** The card whose tap made the latest move. */
  get tapped() {
    return this.#tap?.card;
  }

  get #undoableTap() {
    return this.actions.isStrict?.() || this.actions.asksWhere ? null : this.#tap;
  }

  /**
   * Why the player cannot pick a card up, or null if they can.
   * @param {Card} card
   */
  whyNotLift(card) {
    const { board } = this.#table;
    return (this.actions.isStrict?.() && whyStaysHome(board, card)) || whyNotLift(board, card);
  }

  /** @param {Card | null} card */
  select(card) {
    const table = this.#table;
    const { board } = table;
    this.selected = card && this.#canLift(card) ? card : null;
    const head = this.selected;
    const moves = head ? placesOf(board.variant).map((to) => moveOfSelection(board, head, to)) : [];
    if (head)
      this.#announcer.say(
        interpolate(gettext("Picked up %(cards)s."), { cards: runName(board, head) }),
      );
    table.mark("selected", head ? find(board, head).pile : []);
    table.mark("lit", table.targets(moves.filter((move) => !whyNot(board, move.card, move.to))));
  }

  /** @param {string} place Where the selected cards are to go. */
  sendSelected(place) {
    const { board } = this.#table;
    const head = this.selected;
    this.select(null);
    if (head && find(board, head).place !== place) {
      this.actions.move(moveOfSelection(board, head, place));
    }
  }

  /**
   * Plays a card's best move. A second tap sends it to its next best place instead.
   * @param {Card} card
   */
  tap(card) {
    const { board } = this.#table;
    const last = this.#undoableTap?.card === card ? this.#undoableTap : null;
    const others = last ? destinations(last.before, card) : [];
    if (last && others.length > 1) {
      return this.#redirect(last, others[(others.indexOf(last.to) + 1) % others.length] ?? last.to);
    }
    // Taking a card back from home is rare and costs a move, so one tap never does it.
    if (find(board, card).place === HOME) return this.select(card);
    const [to, another] = destinations(board, card);
    if (another && this.actions.asksWhere) return this.select(card);
    if (to) return this.#play({ card, to, before: board });
    const refusal = whyStuck(board, card);
    if (refusal) this.actions.refuse(refusal, card);
  }

  /**
   * Sends a card home or to a cell.
   * @param {Card} card
   */
  putAway(card) {
    const { board } = this.#table;
    this.select(null);
    if (find(board, card).place !== HOME) this.actions.move({ card, to: homeOrCell(board, card) });
  }

  /** Redirects the latest tap home or to a cell, because it turned out to be a double click. */
  putTappedAway() {
    const last = this.#undoableTap;
    if (!last || last.to === HOME || isCell(last.before.variant, last.to)) return;
    const to = homeOrCell(last.before, last.card);
    if (!whyNot(last.before, last.card, to)) this.#redirect(last, to);
  }

  /**
   * Undoes the tap's move first, so that changing the destination costs no extra move.
   * @param {Tap} tap
   * @param {string} to
   */
  #redirect(tap, to) {
    this.actions.undo();
    this.#play({ ...tap, to });
  }

  /** @param {Tap} tap */
  #play(tap) {
    this.actions.move({ card: tap.card, to: tap.to });
    this.#tap = this.#table.board === tap.before ? null : tap;
  }

  /** @param {Card} card */
  #canLift(card) {
    const refusal = this.whyNotLift(card);
    if (refusal) this.actions.refuse(refusal, card);
    return !refusal;
  }
}
