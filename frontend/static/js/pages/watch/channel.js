/** @import { Progress } from "../../net/frames.js" */

import { element } from "../../dom.js";
import { modeOf } from "../../modes.js";
import { Screen } from "./screen.js";

// Long enough to see how a game ended.
const LINGER_MS = 4000;

/** Follows the most interesting game that the viewer may see, and moves on when it ends. */
export class Channel {
  /** @type {Progress[]} */
  #listed = [];
  /** @type {Screen | undefined} */
  #screen;
  /** @type {Set<string>} The ids of games that have been shown to their end. */
  #passed = new Set();
  /** @type {Set<string>} The seals that have kept a game from this viewer. */
  #sealed = new Set();
  #lingering = false;

  /** @param {Progress[]} games The most interesting first. */
  offer(games) {
    this.#listed = games;
    this.#choose();
  }

  #choose() {
    if (this.#lingering) return;
    const shown = this.#screen?.link.progress;
    if (shown && shown.status !== "playing" && !this.#passed.has(shown.id)) {
      return this.#linger(shown.id);
    }
    if (shown && this.#screen?.sealed) this.#sealed.add(sealOf(shown));
    else if (shown && this.#screen?.link.game) this.#sealed.delete(sealOf(shown));

    const running = this.#listed.filter(({ id }) => !this.#passed.has(id));
    const open = running.filter((game) => !this.#sealed.has(sealOf(game)));
    const choices = open.length > 0 ? open : running;
    // With nothing else on, a game that has ended or gone quiet is better than a blank.
    const next = choices.find(({ id }) => id === shown?.id) ?? choices[0];
    if (!next || next.id === shown?.id) return;
    this.#screen?.close();
    element("channel-empty").hidden = true;
    this.#screen = new Screen(element("channel"), next, () => this.#choose());
  }

  /** @param {string} id */
  #linger(id) {
    this.#lingering = true;
    setTimeout(() => {
      this.#lingering = false;
      this.#passed.add(id);
      this.#choose();
    }, LINGER_MS);
  }
}

/**
 * All games on the day's deal are sealed together, so trying one of them is enough.
 * @param {Progress} game
 */
const sealOf = (game) => (modeOf(game).oneAttemptPerDay ? game.kind : game.id);
