/** @import { Progress } from "../net/frames.js" */

import { element } from "../dom.js";
import { modeOf } from "../modes.js";
import { MiniTable } from "./mini-table.js";

// Long enough to see how a game ended.
const LINGER_MS = 4000;

/** Follows the most interesting game that the viewer may see, and moves on when it ends. */
export class FeaturedGame {
  /** @type {Progress[]} */
  #listed = [];
  /** @type {MiniTable | undefined} */
  #miniTable;
  /** @type {Set<string>} The ids of games that have been shown to their end. */
  #finished = new Set();
  /** @type {Set<string>} The seals (see `sealOf`) that have hidden a game from this viewer. */
  #sealed = new Set();
  #lingering = false;

  /** @param {Progress[]} games The most interesting first. */
  offer(games) {
    this.#listed = games;
    this.#choose();
  }

  #choose() {
    if (this.#lingering) return;
    const shown = this.#miniTable?.link.progress;
    if (shown && shown.status !== "playing" && !this.#finished.has(shown.id)) {
      return this.#linger(shown.id);
    }
    if (shown && this.#miniTable?.sealed) this.#sealed.add(sealOf(shown));
    else if (shown && this.#miniTable?.link.game) this.#sealed.delete(sealOf(shown));

    const running = this.#listed.filter(({ id }) => !this.#finished.has(id));
    const open = running.filter((game) => !this.#sealed.has(sealOf(game)));
    const choices = open.length > 0 ? open : running;
    // If there is no other game, an ended or idle one is better than an empty space.
    const next = choices.find(({ id }) => id === shown?.id) ?? choices[0];
    if (!next || next.id === shown?.id) return;
    this.#miniTable?.destroy();
    element("channel-empty").hidden = true;
    this.#miniTable = new MiniTable(element("channel"), next, () => this.#choose());
  }

  /** @param {string} id */
  #linger(id) {
    this.#lingering = true;
    setTimeout(() => {
      this.#lingering = false;
      this.#finished.add(id);
      this.#choose();
    }, LINGER_MS);
  }
}

/**
 * All games on the day's deal are sealed together, so trying one of them is enough.
 * @param {Progress} game
 */
const sealOf = (game) => (modeOf(game).sharedDealPage ? game.kind : game.id);
