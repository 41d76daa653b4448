/** @import { Step } from "../rules/game.js" */
import { afterPaint, make } from "../dom.js";
import { announcement, spelledOut } from "./words.js";

const LINES_KEPT = 12;

/** What a screen reader says of the table. It is a log, so that no quick move talks over another. */
export class Voice {
  #log = make("div", { class: "spoken", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #unsaid = [];
  #speak = afterPaint(() => {
    this.#log.append(...this.#unsaid.splice(0).map((text) => make("p", {}, spelledOut(text))));
    while (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  });

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#log);
  }

  /** @param {string} text */
  say(text) {
    this.#unsaid.push(text);
    this.#speak();
  }

  /** @param {Step[]} steps */
  tell(steps) {
    for (const step of steps) this.say(announcement(step));
  }
}
