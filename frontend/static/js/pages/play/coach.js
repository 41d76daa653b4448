/** @import { HintFrame, Outlook, OutlookFrame } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Board } from "../../rules/board.js" */
/** @import { Move } from "../../rules/moves.js" */

import { element, typedElement, write } from "../../dom.js";
import { CELLS, columnAt, find, HOME } from "../../rules/board.js";
import { label } from "../../rules/cards.js";
import { Light } from "./light.js";

/** The hint button, the light, and the advice that they lead to. */
export class Coach {
  #button = typedElement("hint", HTMLButtonElement);
  /** @type {HintFrame | null} */
  #answer = null;
  #link;
  #light;
  #suggest;

  /**
   * @param {GameLink} link
   * @param {(move: Move | null) => void} suggest
   */
  constructor(link, suggest) {
    this.#link = link;
    this.#suggest = suggest;
    this.#light = document.getElementById("light") && new Light(link, () => this.draw());
    const warning = document.querySelector("#hint-dialog");
    this.#button.addEventListener("click", () => {
      if (warning instanceof HTMLDialogElement && !link.hinted) warning.showModal();
      else this.#ask();
    });
    document.getElementById("hint-confirm")?.addEventListener("click", () => this.#ask());
    element("back-to-winnable").addEventListener("click", () => this.#goBack());
  }

  /** @param {HintFrame | OutlookFrame} frame */
  hear(frame) {
    if (frame.type === "outlook") this.#light?.hear(frame);
    else this.#answer = frame;
    this.draw();
  }

  draw() {
    this.#light?.draw();
    const { game, awaitsHint } = this.#link;
    const [hint, outlook] = [this.#hint, this.#outlook];
    const move = hint?.card && hint.to ? { card: hint.card, to: hint.to } : null;

    let text = awaitsHint ? "Thinking…" : "";
    if (outlook?.verdict === "unwinnable") text = "There is no win from here.";
    if (outlook?.undo) text = `No win is left. There was one ${movesAgo(outlook.undo)}.`;
    if (move && game) text = inWords(game.position.board, move, Boolean(hint?.needs_autoplay_off));
    element("advice").hidden = !text || game?.status !== "playing";
    write("advice-text", text);
    element("back-to-winnable").hidden = !outlook?.undo;
    this.#suggest(move);
  }

  /** Advice holds until the game's next event. */
  get #hint() {
    const { events, seq } = this.#link;
    return this.#answer && events[seq - 1]?.id === this.#answer.id ? this.#answer : null;
  }

  /** @returns {Outlook | null | undefined} */
  get #outlook() {
    return this.#hint ?? this.#light?.outlook;
  }

  #ask() {
    if (this.#link.pending.at(-1)?.type !== "hint") this.#link.act({ type: "hint" });
  }

  #goBack() {
    for (let left = this.#outlook?.undo ?? 0; left > 0; left--) this.#link.act({ type: "undo" });
  }
}

/** @param {number} moves */
const movesAgo = (moves) => (moves === 1 ? "a move ago" : `${moves} moves ago`);

/**
 * @param {Board} board
 * @param {Move} move
 * @param {boolean} needsAutoplayOff
 */
function inWords(board, { card, to }, needsAutoplayOff) {
  const onto = columnAt(board, to).at(-1);
  let where = onto ? `onto the ${label(onto)}` : "to an empty column";
  if (to === HOME) where = "home";
  if (CELLS.includes(to)) where = "to a free cell";
  const what = find(board, card).place === HOME ? `the ${label(card)} back` : `the ${label(card)}`;
  return `${needsAutoplayOff ? "Turn auto-play off, then move" : "Move"} ${what} ${where}.`;
}
