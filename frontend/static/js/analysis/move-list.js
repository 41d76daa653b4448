/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Mark } from "./wording.js" */
import { element, make, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { legalMoves } from "./positions.js";
import { judgedMove, moveButton, moveCounts, moveWords, verdictMark } from "./wording.js";

/** A button for each legal move. They keep their order as verdicts arrive, so no tap goes astray. */
export class MoveList {
  #list = element("legal-moves");
  /** @type {Board | undefined} */
  #board;
  /** @type {{ move: Move, spoken: string, button: HTMLElement, name: HTMLElement }[]} */
  #entries = [];
  #play;
  #preview;

  /**
   * @param {(move: Move) => void} play
   * @param {(move: Move | null) => void} preview Called for the move under the pointer or the focus.
   */
  constructor(play, preview) {
    this.#play = play;
    this.#preview = preview;
  }

  /**
   * @param {Board} board
   * @param {(move: Move) => Mark} markOf
   * @param {Move | undefined} best
   */
  draw(board, markOf, best) {
    if (board !== this.#board) this.#fill(board);
    const marks = this.#entries.map(({ move, spoken, button, name }) => {
      const mark = markOf(move);
      const isBest = best?.card === move.card && best.to === move.to;
      const text = judgedMove(spoken, mark);
      button.dataset.verdict = mark;
      button.classList.toggle("best", isBest);
      name.textContent = isBest ? interpolate(gettext("%(move)s (best)"), { move: text }) : text;
      return mark;
    });
    setText("legal-counts", marks.length > 0 ? moveCounts(marks) : gettext("There are none."));
  }

  /** @param {Board} board */
  #fill(board) {
    const hadFocus = this.#list.querySelector(":focus-visible");
    this.#board = board;
    this.#entries = legalMoves(board).map((move) => this.#entry(board, move));
    this.#list.replaceChildren(...this.#entries.map(({ button }) => make("li", {}, button)));
    this.#list.scrollTop = 0;
    if (hadFocus) this.#entries[0]?.button.focus();
  }

  /**
   * @param {Board} board
   * @param {Move} move
   */
  #entry(board, move) {
    const { cards, place, spoken } = moveWords(board, move);
    const words = [make("b", {}, cards), make("small", {}, `→ ${place}`)];
    const { button, name } = moveButton(verdictMark(), ...words);
    button.dataset.move = move.card + move.to;
    // The second click of a double click would land on a move of the next position.
    button.addEventListener("click", ({ detail }) => detail < 2 && this.#play(move));
    for (const type of ["pointermove", "focus"]) {
      button.addEventListener(type, () => this.#preview(move));
    }
    for (const type of ["pointerleave", "blur"]) {
      button.addEventListener(type, () => this.#preview(null));
    }
    return { move, spoken, button, name };
  }
}
