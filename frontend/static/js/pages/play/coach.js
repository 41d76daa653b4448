/** @import { HintFrame, Outlook, OutlookFrame } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Board } from "../../rules/board.js" */
/** @import { Move, Refusal } from "../../rules/moves.js" */

import { element, typedElement, write } from "../../dom.js";
import { CELLS, columnAt, HOME } from "../../rules/board.js";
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
  #refuse;

  /**
   * @param {GameLink} link
   * @param {(move: Move | null) => void} suggest
   * @param {(refusal: Refusal) => void} refuse
   */
  constructor(link, suggest, refuse) {
    this.#link = link;
    this.#suggest = suggest;
    this.#refuse = refuse;
    this.#light =
      document.getElementById("light") &&
      new Light(
        link,
        () => this.#mayAdvise("light-dialog"),
        () => this.draw(),
      );
    this.#button.addEventListener("click", () => this.#mayAdvise("hint-dialog") && this.#ask());
    element("hint-confirm").addEventListener("click", () => this.#ask());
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
    if (outlook?.verdict === "unwinnable") text = deadEnd(outlook.undo);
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

  /**
   * Whether advice can be asked for straight away. If not, the player is refused or warned.
   * @param {string} warningId The dialog that says that the game will be unranked.
   */
  #mayAdvise(warningId) {
    const { whyNoAdvice, hinted, awaitsHint } = this.#link;
    if (whyNoAdvice) this.#refuse(whyNoAdvice);
    else if (hinted || awaitsHint) return true;
    else typedElement(warningId, HTMLDialogElement).showModal();
    return false;
  }

  #ask() {
    const { awaitsHint, pending } = this.#link;
    if (!awaitsHint || pending.at(-1)?.type !== "hint") this.#link.act({ type: "hint" });
  }

  #goBack() {
    for (let left = this.#outlook?.undo ?? 0; left > 0; left--) this.#link.act({ type: "undo" });
  }
}

/** @param {number | null} undo How many moves back a winnable position lies. */
function deadEnd(undo) {
  if (!undo) return "This position can’t be won.";
  return undo === 1
    ? "This position can’t be won. Undo 1 move to get back to one that can."
    : `This position can’t be won. Undo ${undo} moves to get back to one that can.`;
}

/**
 * @param {Board} board
 * @param {Move} move
 * @param {boolean} needsAutoplayOff
 */
function inWords(board, { card, to }, needsAutoplayOff) {
  const onto = columnAt(board, to).at(-1);
  const name = label(card);
  let advice = `Move the ${name} to an empty column.`;
  if (onto) advice = `Move the ${name} onto the ${label(onto)}.`;
  if (to === HOME) advice = `Move the ${name} home.`;
  if (CELLS.includes(to)) advice = `Move the ${name} to a free cell.`;
  return needsAutoplayOff ? `Turn auto-play off first. ${advice}` : advice;
}
