/** @import { OutlookFrame } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
import { element, typedElement, write } from "../../dom.js";
import { keep, recall } from "../../storage.js";

const LIT_GAME = "light";
const WORDS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Unknown" };
const ASK_AGAIN_MS = 5000;

/** Says whether a practice game can still be won. */
export class Light {
  #switch = typedElement("light", HTMLInputElement);
  /** @type {OutlookFrame | null} */
  #latest = null;
  #askedAt = -1;
  #retryTimer = 0;
  #link;

  /**
   * @param {GameLink} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#switch.checked = recall(LIT_GAME) === link.progress.id;
    this.#switch.addEventListener("change", () => {
      keep(LIT_GAME, this.#switch.checked ? link.progress.id : null);
      if (this.#switch.checked && !link.hinted) link.act({ type: "light" });
      changed();
    });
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
    if (settled && !link.hinted) this.#switch.checked = false;
    if (!online) this.#askedAt = -1;
    const waiting = this.#switch.checked && !this.outlook && link.game?.status === "playing";
    if (waiting && settled && this.#askedAt !== link.seq) this.#ask();

    // The last verdict stays, dimmed, so that the light does not flicker at every move.
    const verdict = this.#switch.checked ? this.#latest?.verdict : undefined;
    const lamp = element("lamp");
    write("lamp", verdict ? WORDS[verdict] : "Light");
    lamp.dataset.verdict = verdict ?? "";
    lamp.ariaBusy = String(waiting);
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
