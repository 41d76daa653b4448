/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */
/** @import { Table } from "./table.js" */
/** @import { Voice } from "./voice.js" */
import { CELLS, find, HOME, PLACES } from "../rules/board.js";
import { whyNot, whyNotLift } from "../rules/moves.js";
import { destinations, homeOrCell, moveOfSelection, whyStuck } from "./choices.js";
import { runName } from "./words.js";

/**
 * @typedef {object} Seat What the table's input leads to.
 * @property {() => boolean} mayPlay
 * @property {(move: Move) => void} move
 * @property {() => void} undo
 * @property {(refusal: Refusal, card?: Card) => void} refuse
 *
 * @typedef {{ card: Card, to: string, before: Board }} Tap
 */

/** Turns what a player points at into moves, for the pointer and the keyboard alike. */
export class Hand {
  /** @type {Card | null} The first card of the run that waits for a destination. */
  selected = null;
  /** @type {Tap | null} The tap that made the latest move, while nothing else has happened. */
  #tap = null;
  #table;
  #voice;

  /**
   * @param {Table} table
   * @param {Seat} seat
   * @param {Voice} voice
   */
  constructor(table, seat, voice) {
    this.#voice = voice;
    this.#table = table;
    this.seat = seat;
    table.addEventListener("change", () => {
      this.#tap = null;
      this.select(null);
    });
  }

  /** The card that the latest move tapped. */
  get tapped() {
    return this.#tap?.card;
  }

  /** @param {Card | null} card */
  select(card) {
    const table = this.#table;
    const { board } = table;
    this.selected = card && this.#canLift(card) ? card : null;
    const head = this.selected;
    const moves = head ? PLACES.map((to) => moveOfSelection(board, head, to)) : [];
    if (head) this.#voice.say(`Picked up ${runName(board, head)}.`);
    table.mark("selected", head ? find(board, head).pile : []);
    table.mark("lit", table.targets(moves.filter((move) => !whyNot(board, move.card, move.to))));
  }

  /** @param {string} place Where the selected cards are to go. */
  sendSelected(place) {
    const { board } = this.#table;
    const head = this.selected;
    this.select(null);
    if (head && find(board, head).place !== place) {
      this.seat.move(moveOfSelection(board, head, place));
    }
  }

  /**
   * Play a card's best move. Tapped again, it goes to its next best place instead.
   * @param {Card} card
   */
  tap(card) {
    const { board } = this.#table;
    const last = this.#tap?.card === card ? this.#tap : null;
    const others = last ? destinations(last.before, card) : [];
    if (last && others.length > 1) {
      return this.#redirect(last, others[(others.indexOf(last.to) + 1) % others.length] ?? last.to);
    }
    // Taking a card back is rare and costs a move, so it is never done by one tap.
    if (find(board, card).place === HOME) return this.select(card);
    const [to] = destinations(board, card);
    if (to) return this.#play({ card, to, before: board });
    const refusal = whyStuck(board, card);
    if (refusal) this.seat.refuse(refusal, card);
  }

  /**
   * Send a card home or to a cell.
   * @param {Card} card
   */
  putAway(card) {
    const { board } = this.#table;
    this.select(null);
    if (find(board, card).place !== HOME) this.seat.move({ card, to: homeOrCell(board, card) });
  }

  /** The latest tap was the first half of a double click. */
  putTappedAway() {
    const last = this.#tap;
    if (!last || last.to === HOME || CELLS.includes(last.to)) return;
    const to = homeOrCell(last.before, last.card);
    if (!whyNot(last.before, last.card, to)) this.#redirect(last, to);
  }

  /**
   * The undo makes a change of mind cost no move.
   * @param {Tap} tap
   * @param {string} to
   */
  #redirect(tap, to) {
    this.seat.undo();
    this.#play({ ...tap, to });
  }

  /** @param {Tap} tap */
  #play(tap) {
    this.seat.move({ card: tap.card, to: tap.to });
    this.#tap = this.#table.board === tap.before ? null : tap;
  }

  /** @param {Card} card */
  #canLift(card) {
    const refusal = whyNotLift(this.#table.board, card);
    if (refusal) this.seat.refuse(refusal, card);
    return !refusal;
  }
}
