/** @import { Step } from "../rules/game.js" */
import { afterPaint, make } from "../dom.js";
import { announcement, spellOutCards } from "./descriptions.js";

const MAX_LINES = 12;

/**
 * Announcements for screen readers. They form a log, so a quick move does not cut off the last one.
 */
export class Announcer {
  #log = make("div", { class: "spoken", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #queue = [];
  #speak = afterPaint(() => {
    this.#log.append(...this.#queue.splice(0).map((text) => make("p", {}, spellOutCards(text))));
    while (this.#log.childElementCount > MAX_LINES) this.#log.firstElementChild?.remove();
  });

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#log);
  }

  /** @param {string} text */
  say(text) {
    this.#queue.push(text);
    this.#speak();
  }

  /** @param {Step[]} steps */
  announce(steps) {
    for (const step of steps) this.say(announcement(step));
  }
}
