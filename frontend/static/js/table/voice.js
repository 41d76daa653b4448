/** @import { Step } from "../rules/game.js" */
import { make } from "../dom.js";
import { announcement, spelledOut } from "./words.js";

const LINES_KEPT = 12;

/** What a screen reader says of the table. It is a log, so that no quick move talks over another. */
export class Voice {
  #log = make("div", { class: "spoken", role: "log", "aria-live": "polite" });

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#log);
  }

  /** @param {string} text */
  say(text) {
    this.#log.append(make("p", {}, spelledOut(text)));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** @param {Step[]} steps */
  tell(steps) {
    for (const step of steps) this.say(announcement(step));
  }
}
