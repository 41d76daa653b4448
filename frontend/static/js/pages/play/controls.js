/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Voice } from "../../table/voice.js" */
import { element, isTyping, typedElement } from "../../dom.js";
import { finishingMove, hasLegalMove } from "../../rules/endgame.js";
import { keyOf } from "../../table/keyboard.js";

/** @type {Record<string, string>} The button that each key presses. */
const KEYS = {
  z: "undo",
  u: "undo",
  Backspace: "undo",
  y: "redo",
  i: "hint",
  f: "finish",
  n: "new",
};

/** The player's buttons, and their keys. */
export class Controls {
  #undo = typedElement("undo", HTMLButtonElement);
  #redo = typedElement("redo", HTMLButtonElement);
  #restart = typedElement("restart", HTMLButtonElement);
  #autoplay = typedElement("autoplay", HTMLInputElement);
  #link;

  /**
   * @param {GameLink} link
   * @param {Voice} voice
   */
  constructor(link, voice) {
    this.#link = link;
    this.#undo.addEventListener("click", () => this.#goBack());
    this.#redo.addEventListener("click", () => {
      if (link.game?.redo) link.act({ type: "move", ...link.game.redo.move });
    });
    this.#restart.addEventListener("click", () => link.act({ type: "restart" }));
    this.#autoplay.addEventListener("change", () => {
      if (this.#playing) this.#setAutoplay(this.#autoplay.checked);
    });
    element("finish").addEventListener("click", () => this.#finishable && this.#setAutoplay(true));
    element("resign-confirm").addEventListener("click", () => link.act({ type: "resign" }));
    addEventListener("keydown", (event) => this.#press(event, voice));
    addEventListener("beforeunload", (event) => link.leavingLosesMoves && event.preventDefault());
  }

  draw() {
    const { game, confirmed } = this.#link;
    if (!game) return;
    const playing = this.#playing;
    element("controls").hidden = confirmed?.status !== "playing";
    typedElement("controls", HTMLFieldSetElement).disabled = !playing;
    this.#undo.disabled = this.#restart.disabled = !game.position.previous;
    this.#redo.disabled = !game.redo;
    if (playing) this.#autoplay.checked = game.autoplay;
    element("finishable").hidden = !this.#finishable;
    element("stuck").hidden = !playing || hasLegalMove(game.position.board);
    element("unconfirmed").hidden =
      playing || confirmed?.status !== "playing" || this.#link.connection === "online";
  }

  get #playing() {
    return this.#link.game?.status === "playing";
  }

  get #finishable() {
    const { game } = this.#link;
    return game && this.#playing ? finishingMove(game.position.board) : null;
  }

  #goBack() {
    this.#link.act({ type: "undo" });
    this.#finishIfDue();
  }

  /** @param {boolean} on */
  #setAutoplay(on) {
    if (this.#link.game?.autoplay !== on) this.#link.act({ type: "set_autoplay", on });
    this.#finishIfDue();
  }

  /** Auto-play runs only after a move, so one is made for the player. */
  #finishIfDue() {
    const move = this.#link.game?.autoplay && this.#finishable;
    if (move) this.#link.act({ type: "move", ...move });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Voice} voice
   */
  #press(event, voice) {
    if (isTyping(event) || event.altKey) return;
    const key = keyOf(event);
    const withControl = event.ctrlKey || event.metaKey;
    if (withControl && key !== "z" && key !== "y") return;
    if (key === "s") return voice.say(figuresInWords());
    const button = document.getElementById(
      key === "z" && event.shiftKey ? "redo" : (KEYS[key] ?? ""),
    );
    if (!button || (!this.#playing && key !== "n")) return;
    event.preventDefault();
    button.click();
  }
}

const figuresInWords = () =>
  Array.from(element("figures").querySelectorAll("dt, dd"), (part) => part.textContent).join(" ");
