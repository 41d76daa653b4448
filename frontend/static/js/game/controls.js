/** @import { GameLink } from "../net/game-link.js" */
/** @import { Announcer } from "../table/announcer.js" */
import { element, isTyping, make, setText, typedElement } from "../dom.js";
import { hasPause } from "../modes.js";
import { finishingMove, hasLegalMove } from "../rules/endgame.js";
import { isFinishKey, keyOf } from "../table/keyboard.js";
import { reminder } from "./variant-help.js";

const REMINDER_MOVES = 3;
const KEYS_AT_ANY_TIME = ["n", "o", "p"];

/** The player's buttons, and their keys. */
export class Controls {
  #undo = typedElement("undo", HTMLButtonElement);
  #redo = typedElement("redo", HTMLButtonElement);
  #restart = typedElement("restart", HTMLButtonElement);
  #autoplay = typedElement("autoplay", HTMLInputElement);
  #link;

  /**
   * @param {GameLink} link
   * @param {Announcer} announcer
   */
  constructor(link, announcer) {
    this.#link = link;
    this.#undo.addEventListener("click", () => this.#goBack());
    this.#redo.addEventListener("click", () => this.#goForward());
    this.#restart.addEventListener("click", () => {
      const warning = document.getElementById("restart-dialog");
      if (warning instanceof HTMLDialogElement) warning.showModal();
      else link.act({ type: "restart" });
    });
    document
      .getElementById("restart-confirm")
      ?.addEventListener("click", () => link.act({ type: "restart" }));
    this.#autoplay.addEventListener("change", () => {
      if (this.#playing) this.#setAutoplay(this.#autoplay.checked);
    });
    element("pause").hidden = !hasPause(link.progress);
    for (const id of ["pause", "resume"]) {
      element(id).addEventListener("click", () => this.#pauseOrResume());
    }
    // It closes first, so that the focus can return to its button from the next dialog.
    const menu = typedElement("game-dialog", HTMLDialogElement);
    for (const item of menu.querySelectorAll("button")) {
      item.addEventListener("click", () => menu.close(), { capture: true });
    }
    element("finish").addEventListener("click", () => this.#finish());
    element("resign-confirm").addEventListener("click", () => link.act({ type: "resign" }));
    typedElement("sign-in-again", HTMLAnchorElement).search = `next=/games/${link.progress.id}`;
    // A deal number that is typed into the dialog is played in the same variant.
    const variant = make("input", { type: "hidden", name: "variant", value: link.variant.key });
    element("new-dialog").querySelector("[name=number]")?.before(variant);
    addEventListener("keydown", (event) => this.#press(event, announcer));
    addEventListener("beforeunload", (event) => link.leavingIsRisky && event.preventDefault());
  }

  draw() {
    const { game, confirmed, connection, hinted, movesCameTooLate } = this.#link;
    if (!game) return;
    const playing = this.#playing;
    element("controls").hidden = confirmed?.status !== "playing";
    typedElement("controls", HTMLFieldSetElement).disabled = !playing;
    this.#undo.disabled = this.#restart.disabled = game.paused || !game.position.previous;
    this.#redo.disabled = game.paused || !game.redo;
    element("pause-unsent").hidden = Boolean(confirmed?.paused) || connection === "online";
    if (!playing) typedElement("game-dialog", HTMLDialogElement).close();
    if (playing) this.#autoplay.checked = game.autoplay;
    element("finishable").hidden = !this.#finishable;
    const stuck = playing && !hasLegalMove(game.position.board, !game.strict);
    const canGoBack = !game.strict && game.position.previous !== null;
    element("stuck").hidden = !stuck || !canGoBack;
    element("lost").hidden = !stuck || canGoBack;
    const rules = reminder(this.#link.variant, game.strict);
    setText("reminder", rules);
    element("reminder").hidden = !(playing && rules && game.position.moves < REMINDER_MOVES);
    element("unconfirmed").hidden =
      playing || confirmed?.status !== "playing" || connection === "online";
    element("signed-out").hidden = connection !== "signed_out";
    element("too-late").hidden = !movesCameTooLate;
    // A hint has already ended the streak.
    document.getElementById("resign-streak")?.toggleAttribute("hidden", hinted);
  }

  get #playing() {
    return this.#link.game?.status === "playing";
  }

  get #finishable() {
    const { game } = this.#link;
    return game && this.#playing ? finishingMove(game.position.board) : null;
  }

  #pauseOrResume() {
    if (!this.#playing || element("pause").hidden) return;
    const pauses = !this.#link.game?.paused;
    this.#link.act({ type: pauses ? "pause" : "resume" });
    element(pauses ? "resume" : "table").focus({ preventScroll: true });
  }

  #goBack() {
    if (this.#link.game?.position.previous) this.#link.act({ type: "undo" });
    this.#finishIfDue();
  }

  #goForward() {
    const redo = this.#link.game?.redo;
    if (redo) this.#link.act({ type: "move", ...redo.move });
  }

  #finish() {
    if (this.#finishable) this.#setAutoplay(true);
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
   * @param {Announcer} announcer
   */
  #press(event, announcer) {
    if (isTyping(event) || event.altKey) return;
    const key = keyOf(event);
    const withControl = event.ctrlKey || event.metaKey;
    if (withControl && key !== "z" && key !== "y") return;
    if (key === "s") return announcer.say(statsAsText());
    if (key === "f" && !isFinishKey(event, this.#link.variant)) return;
    // The keys do not click the buttons, because those are enabled only a frame after a move.
    /** @type {Record<string, () => void>} */
    const actions = {
      z: () => (event.shiftKey ? this.#goForward() : this.#goBack()),
      Backspace: () => this.#goBack(),
      y: () => this.#goForward(),
      f: () => this.#finish(),
      i: () => document.getElementById("hint")?.click(),
      n: () => typedElement("new-dialog", HTMLDialogElement).showModal(),
      o: () => element("fresh-try").hidden || event.repeat || element("fresh-try").click(),
      p: () => event.repeat || this.#pauseOrResume(),
    };
    const isAtPlay = this.#playing && !this.#link.game?.paused;
    if (!actions[key] || !(isAtPlay || KEYS_AT_ANY_TIME.includes(key))) return;
    event.preventDefault();
    actions[key]();
  }
}

const statsAsText = () =>
  Array.from(element("figures").querySelectorAll("dt, dd"), (part) => part.textContent).join(" ");
