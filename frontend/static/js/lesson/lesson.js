/** @import { Board, Piles } from "../rules/board.js" */
/** @import { Action, Game } from "../rules/game.js" */
/** @import { Refusal } from "../rules/moves.js" */
import { element, isTyping, setText, typedElement } from "../dom.js";
import { TableView } from "../game/table-view.js";
import { gettext, interpolate } from "../i18n.js";
import { newBoard } from "../rules/board.js";
import { KING, label, rankOf } from "../rules/cards.js";
import { apply, decide, newGame, whyStaysHome } from "../rules/game.js";
import { whyNot } from "../rules/moves.js";
import { HOME } from "../rules/variants.js";
import { celebrate } from "../table/celebration.js";
import { placeName } from "../table/descriptions.js";
import { keyOf } from "../table/keyboard.js";
import { findVariant } from "../variants.js";
import { shortestWin } from "./search.js";

// The columns are short, which leaves room for the cells and foundations above them.
const COVERED_CARDS = 4;

/**
 * One position of the lesson, as in `frontend/views/lesson.py`.
 * @typedef {object} LessonStep
 * @property {string} variant
 * @property {Piles} position
 * @property {boolean} autoplay
 * @property {number | null} max_moves
 * @property {boolean} knows_empty_columns
 * @property {string} title
 * @property {string} task
 * @property {string} help
 * @property {string} praise
 */

/** One step of the lesson at a time. It is played in the browser alone, and nothing is stored. */
export class Lesson {
  /** @type {LessonStep} */
  #step;
  #isLast = false;
  /** @type {Game} */
  #game;
  #view = new TableView({
    mayPlay: () => this.#game.status === "playing",
    move: (move) => this.#act({ type: "move", ...move }),
    undo: () => this.#act({ type: "undo" }),
    refuse: (refusal, card) => this.#refuse(refusal, card),
  });

  /** @param {LessonStep} first */
  constructor(first) {
    this.#view.table.covered = COVERED_CARDS;
    this.#step = first;
    this.#game = gameOf(first);
    element("undo").addEventListener("click", () => this.#act({ type: "undo" }));
    element("go-back").addEventListener("click", () => this.#goBack());
    element("show-me").addEventListener("click", () => this.#showMove());
    addEventListener("keydown", (event) => {
      if (isTyping(event) || event.altKey || this.#game.status !== "playing") return;
      if (keyOf(event) === "z") this.#act({ type: "undo" });
      if (keyOf(event) === "i" && !event.ctrlKey && !event.metaKey) this.#showMove();
    });
  }

  /**
   * @param {LessonStep} step
   * @param {boolean} isLast
   */
  begin(step, isLast) {
    [this.#step, this.#game, this.#isLast] = [step, gameOf(step), isLast];
    this.#view.setVariant(this.#game.start.board.variant);
    this.#view.table.show(this.#game.start.board);
    this.#drawCoach();
  }

  /** The rest of a win that meets the step's goal, or null if the player has gone wrong. */
  get #win() {
    const { position, autoplay } = this.#game;
    const movesLeft = (this.#step.max_moves ?? Infinity) - position.moves;
    return shortestWin(position.board, autoplay, movesLeft);
  }

  /** @param {Action} action */
  #act(action) {
    const card = action.type === "move" ? action.card : undefined;
    if (card && whyStaysHome(this.#game.position.board, card)) {
      const message = gettext("In this lesson, a card that is home stays there");
      return this.#refuse({ code: "no_undo", message }, card);
    }
    const fact = decide(this.#game, action);
    if ("code" in fact) return this.#refuse(fact, card);
    this.#game = apply(this.#game, fact);
    const steps = [{ fact, game: this.#game }];
    this.#view.table.show(this.#game.position.board, steps);
    this.#view.announce(steps);
    this.#drawCoach();
  }

  #goBack() {
    // A win with too many moves has to be undone too.
    this.#game = { ...this.#game, status: "playing" };
    while (!this.#win) this.#act({ type: "undo" });
    element("table").focus({ preventScroll: true });
  }

  #showMove() {
    const [move] = this.#win ?? [];
    if (!move) return;
    this.#view.table.suggest(move);
    const names = {
      card: label(move.card),
      place: placeName(this.#game.position.board.variant, move.to),
    };
    this.#view.announcer.say(interpolate(gettext("Try %(card)s to %(place)s."), names));
  }

  #drawCoach() {
    const { title, task, help, praise } = this.#step;
    const isWrong = !this.#win;
    const isDone = !isWrong && this.#game.status === "won";
    this.#view.table.suggest(null);
    element("coach").dataset.state = isWrong ? "wrong" : isDone ? "done" : "playing";
    setText("coach-title", isWrong ? gettext("Not quite") : isDone ? gettext("Well done") : title);
    setText("coach-text", isWrong ? help : isDone ? praise : task);
    element("show-me").hidden = element("undo").hidden = isWrong || isDone;
    typedElement("undo", HTMLButtonElement).disabled = !this.#game.position.previous;
    element("go-back").hidden = !isWrong;
    element("next-step").hidden = !isDone || this.#isLast;
    element("to-daily").hidden = element("to-practice").hidden = !isDone || !this.#isLast;
    if (isDone) element(this.#isLast ? "to-daily" : "next-step").focus({ preventScroll: true });
    if (isDone && this.#isLast) celebrate(this.#view.table);
  }

  /**
   * @param {Refusal} refusal
   * @param {string} [card]
   */
  #refuse(refusal, card) {
    const message = this.#step.knows_empty_columns
      ? refusal.message
      : withoutEmptyColumns(refusal, this.#game.position.board, card);
    this.#view.callout.show(message, card);
    this.#view.announcer.say(message);
    this.#view.sounds.refuse();
  }
}

/**
 * The usual refusals of a move to a column suggest an empty one.
 * @param {Refusal} refusal
 * @param {Board} board
 * @param {string} [card]
 */
function withoutEmptyColumns({ code, message }, board, card) {
  if (code === "run_too_long") return gettext("That is too many cards to move at once");
  if (code !== "does_not_fit" || !card) return message;
  const notHome = whyNot(board, card, HOME);
  if (notHome?.message === message) return message;
  const text = gettext("The %(card)s fits only on a card of the other colour that is one higher");
  return rankOf(card) === KING
    ? gettext("A king fits on no other card")
    : interpolate(text, { card: label(card) });
}

/**
 * @param {LessonStep} step
 * @returns {Game}
 */
const gameOf = ({ variant, position, autoplay }) =>
  newGame(newBoard(findVariant(variant), position), autoplay);
