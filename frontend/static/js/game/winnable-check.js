/** @import { WinnableFrame } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { element, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { loadLocal, saveLocal } from "../storage.js";

// Stores the id of the game in which the check is on. "light" is its name on the wire too.
const ENABLED_GAME_KEY = "light";
const VERDICTS = {
  winnable: gettext("Winnable"),
  unwinnable: gettext("Lost"),
  unknown: gettext("Unknown"),
};
const ASK_AGAIN_MS = 5000;
// The previous verdict stays this long after a move, so that the label does not flicker.
const OLD_VERDICT_MS = 500;

/** The winnable check’s switch, which shows whether a practice game can still be won. */
export class WinnableCheck {
  #switch = typedElement("light", HTMLInputElement);
  /** @type {WinnableFrame | null} */
  #latest = null;
  #askedAt = -1;
  #retryTimer = 0;
  #oldVerdictTimer = 0;
  #link;

  /**
   * @param {GameLink} link
   * @param {() => boolean} maySwitchOn When it returns false, it has shown a refusal or a warning.
   * @param {() => void} onChange
   */
  constructor(link, maySwitchOn, onChange) {
    this.#link = link;
    this.#switch.checked = loadLocal(ENABLED_GAME_KEY) === link.progress.id;
    /** @param {boolean} on */
    const turn = (on) => {
      this.#switch.checked = on && !link.adviceRefusal;
      saveLocal(ENABLED_GAME_KEY, this.#switch.checked ? link.progress.id : null);
      if (on && !link.hinted) link.act({ type: "light" });
      onChange();
    };
    this.#switch.addEventListener("change", () => turn(this.#switch.checked && maySwitchOn()));
    element("light-confirm").addEventListener("click", () => turn(true));
  }

  /** The result for the current position, if it has arrived. */
  get result() {
    return this.#switch.checked && this.#latest?.seq === this.#link.seq ? this.#latest : null;
  }

  /** @param {WinnableFrame} frame */
  receive(frame) {
    this.#latest = frame;
  }

  draw() {
    const link = this.#link;
    const online = link.connection === "online";
    const inSync = online && link.pending.length === 0;
    if (!link.hinted && (inSync || link.adviceRefusal)) this.#switch.checked = false;
    if (!online) this.#askedAt = -1;
    const waiting = this.#switch.checked && !this.result && link.game?.status === "playing";
    if (waiting && inSync && this.#askedAt !== link.seq) this.#ask();

    this.#expireOldVerdict(waiting);
    let verdict = this.#switch.checked ? this.#latest?.verdict : undefined;
    if (waiting && link.adviceRefusal) verdict = "unknown";
    const label = element("lamp");
    setText(
      "lamp",
      verdict ? VERDICTS[verdict] : waiting ? gettext("Checking…") : gettext("Winnable check"),
    );
    label.dataset.verdict = verdict ?? "";
    label.ariaBusy = String(waiting);
  }

  /** @param {boolean} waiting */
  #expireOldVerdict(waiting) {
    if (!waiting || !this.#latest) {
      clearTimeout(this.#oldVerdictTimer);
      this.#oldVerdictTimer = 0;
      return;
    }
    this.#oldVerdictTimer ||= setTimeout(() => {
      if (!this.result) this.#latest = null;
      this.draw();
    }, OLD_VERDICT_MS);
  }

  #ask() {
    this.#askedAt = this.#link.seq;
    this.#link.checkWinnable();
    // A busy solver refuses the request, so ask again later.
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => {
      this.#askedAt = -1;
      this.draw();
    }, ASK_AGAIN_MS);
  }
}
