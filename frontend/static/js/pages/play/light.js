/** @import { OutlookFrame } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
import { element, typedElement, write } from "../../dom.js";
import { keep, recall } from "../../storage.js";

const LIT_GAME = "light";
const WORDS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Unknown" };
const ASK_AGAIN_MS = 5000;
// The last verdict stays this long after a move, so that the light does not flicker at each one.
const OLD_VERDICT_MS = 500;

/** Says whether a practice game can still be won. */
export class Light {
  #switch = typedElement("light", HTMLInputElement);
  /** @type {OutlookFrame | null} */
  #latest = null;
  #askedAt = -1;
  #retryTimer = 0;
  #oldVerdictTimer = 0;
  #link;

  /**
   * @param {GameLink} link
   * @param {() => boolean} maySwitchOn If not, it tells the player why, or asks them first.
   * @param {() => void} changed
   */
  constructor(link, maySwitchOn, changed) {
    this.#link = link;
    this.#switch.checked = recall(LIT_GAME) === link.progress.id;
    /** @param {boolean} on */
    const turn = (on) => {
      this.#switch.checked = on && !link.whyNoAdvice;
      keep(LIT_GAME, this.#switch.checked ? link.progress.id : null);
      if (on && !link.hinted) link.act({ type: "light" });
      changed();
    };
    this.#switch.addEventListener("change", () => turn(this.#switch.checked && maySwitchOn()));
    element("light-confirm").addEventListener("click", () => turn(true));
  }

  /** The verdict on the position that is on the table, if it is in. */
  get outlook() {
    return this.#switch.checked && this.#latest?.seq === this.#link.seq ? this.#latest : null;
  }

  /** @param {OutlookFrame} frame */
  hear(frame) {
    this.#latest = frame;
  }

  draw() {
    const link = this.#link;
    const online = link.connection === "online";
    const settled = online && link.pending.length === 0;
    if (!link.hinted && (settled || link.whyNoAdvice)) this.#switch.checked = false;
    if (!online) this.#askedAt = -1;
    const waiting = this.#switch.checked && !this.outlook && link.game?.status === "playing";
    if (waiting && settled && this.#askedAt !== link.seq) this.#ask();

    this.#expireOldVerdict(waiting);
    let verdict = this.#switch.checked ? this.#latest?.verdict : undefined;
    if (waiting && link.whyNoAdvice) verdict = "unknown";
    const lamp = element("lamp");
    write("lamp", verdict ? WORDS[verdict] : waiting ? "Checking…" : "Light");
    lamp.dataset.verdict = verdict ?? "";
    lamp.ariaBusy = String(waiting);
  }

  /** @param {boolean} waiting */
  #expireOldVerdict(waiting) {
    if (!waiting || !this.#latest) {
      clearTimeout(this.#oldVerdictTimer);
      this.#oldVerdictTimer = 0;
      return;
    }
    this.#oldVerdictTimer ||= setTimeout(() => {
      if (!this.outlook) this.#latest = null;
      this.draw();
    }, OLD_VERDICT_MS);
  }

  #ask() {
    this.#askedAt = this.#link.seq;
    this.#link.askOutlook();
    // A busy solver refuses.
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => {
      this.#askedAt = -1;
      this.draw();
    }, ASK_AGAIN_MS);
  }
}
