/** @import { OutlookFrame } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { element, typedElement } from "./dom.js";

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
    const remembered = `light ${location.pathname}`;
    this.#switch.checked = sessionStorage.getItem(remembered) === "true";
    this.#switch.addEventListener("change", () => {
      sessionStorage.setItem(remembered, String(this.#switch.checked));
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
    const settled = link.online && link.pending.length === 0;
    if (settled && !link.hinted) this.#switch.checked = false;
    if (!link.online) this.#askedAt = -1;
    const waiting = this.#switch.checked && !this.outlook && link.game?.status === "playing";
    if (waiting && settled && this.#askedAt !== link.seq) this.#ask();

    // The last verdict stays, dimmed, so that the light does not flicker at every move.
    const verdict = this.#switch.checked ? this.#latest?.verdict : undefined;
    const lamp = element("lamp");
    lamp.textContent = verdict ? WORDS[verdict] : "Light";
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
