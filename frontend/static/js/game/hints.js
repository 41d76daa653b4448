/** @import { HintFrame, WinnableResult, WinnableFrame } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */

import { element, setText, typedElement } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { columnAt } from "../rules/board.js";
import { label } from "../rules/cards.js";
import { HOME, isCell } from "../rules/variants.js";
import { WinnableCheck } from "./winnable-check.js";

/** The hint button, the winnable check, and the advice that they show. */
export class Hints {
  #button = typedElement("hint", HTMLButtonElement);
  /** @type {HintFrame | null} */
  #answer = null;
  #link;
  #winnableCheck;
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
    this.#winnableCheck =
      document.getElementById("light") &&
      new WinnableCheck(
        link,
        () => this.#mayAdvise("light-dialog"),
        () => this.draw(),
      );
    this.#button.addEventListener("click", () => this.#mayAdvise("hint-dialog") && this.#ask());
    element("hint-confirm").addEventListener("click", () => this.#ask());
    element("back-to-winnable").addEventListener("click", () => this.#goBack());
  }

  /** @param {HintFrame | WinnableFrame} frame */
  receive(frame) {
    if (frame.type === "outlook") this.#winnableCheck?.receive(frame);
    else this.#answer = frame;
    this.draw();
  }

  draw() {
    this.#winnableCheck?.draw();
    const { game, awaitsHint } = this.#link;
    const [hint, result] = [this.#hint, this.#result];
    const move = hint?.card && hint.to ? { card: hint.card, to: hint.to } : null;

    let text = awaitsHint ? gettext("Thinking…") : "";
    if (result?.verdict === "unwinnable") text = unwinnableText(result.undo);
    if (move && game) text = hintText(game.position.board, move, Boolean(hint?.needs_autoplay_off));
    element("advice").hidden = !text || game?.status !== "playing";
    setText("advice-text", text);
    element("back-to-winnable").hidden = !result?.undo;
    this.#suggest(move);
  }

  /** A hint is valid until the game's next event. */
  get #hint() {
    const { events, seq } = this.#link;
    return this.#answer && events[seq - 1]?.id === this.#answer.id ? this.#answer : null;
  }

  /** @returns {WinnableResult | null | undefined} */
  get #result() {
    return this.#hint ?? this.#winnableCheck?.result;
  }

  /**
   * Whether advice can be requested right away. If not, this shows a refusal or a warning.
   * @param {string} warningId The dialog that says that the game will be unranked.
   */
  #mayAdvise(warningId) {
    const { adviceRefusal, hinted, awaitsHint } = this.#link;
    if (adviceRefusal) this.#refuse(adviceRefusal);
    else if (hinted || awaitsHint) return true;
    else typedElement(warningId, HTMLDialogElement).showModal();
    return false;
  }

  #ask() {
    const { awaitsHint, pending } = this.#link;
    if (!awaitsHint || pending.at(-1)?.type !== "hint") this.#link.act({ type: "hint" });
  }

  #goBack() {
    for (let left = this.#result?.undo ?? 0; left > 0; left--) this.#link.act({ type: "undo" });
  }
}

/** @param {number | null} undo How many moves to undo to reach a winnable position. */
function unwinnableText(undo) {
  if (!undo) return gettext("This position can’t be won.");
  return interpolate(
    ngettext(
      "This position can’t be won. Undo %(count)s move to get back to one that can.",
      "This position can’t be won. Undo %(count)s moves to get back to one that can.",
      undo,
    ),
    { count: undo },
  );
}

/**
 * @param {Board} board
 * @param {Move} move
 * @param {boolean} needsAutoplayOff
 */
function hintText(board, { card, to }, needsAutoplayOff) {
  const onto = columnAt(board, to).at(-1);
  let text = gettext("Move the %(card)s to an empty column.");
  if (onto) text = gettext("Move the %(card)s onto the %(onto)s.");
  if (to === HOME) text = gettext("Move the %(card)s home.");
  if (isCell(board.variant, to)) text = gettext("Move the %(card)s to a free cell.");
  const sentences = [interpolate(text, { card: label(card), onto: onto ? label(onto) : "" })];
  if (needsAutoplayOff) sentences.unshift(gettext("Turn auto-play off first."));
  return sentences.join(" ");
}
