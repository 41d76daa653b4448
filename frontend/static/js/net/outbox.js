/** @import { Action } from "../rules/game.js" */
/** @import { GameEvent } from "./frames.js" */
import { keep, recall } from "../storage.js";

/** @typedef {Action & { id: string, seq: number }} Command */

/**
 * The commands that the server has not stored yet. They outlast a reload, and all tabs on the game
 * share them, so that a second tab follows along even while the socket is down.
 */
export class Outbox {
  /** @type {Command[]} In order, with no gap. */
  commands = [];
  outlastsPage = true;
  #key;

  /**
   * @param {string} gameId
   * @param {() => void} changedElsewhere
   */
  constructor(gameId, changedElsewhere) {
    this.#key = `outbox ${gameId}`;
    this.#takeOver();
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && this.#takeOver()) changedElsewhere();
    });
  }

  /**
   * @param {number} first The place that the first of them is to take.
   * @param {(Action & { id?: string })[]} actions
   */
  replace(first, actions) {
    this.commands = actions.map((action, at) => ({ id: randomId(), ...action, seq: first + at }));
    this.outlastsPage = keep(this.#key, { first, commands: this.commands });
  }

  /**
   * Let go of the commands whose places have been taken.
   * @param {GameEvent[]} events
   * @returns {number} How many were lost because something else took a place.
   */
  settle(events) {
    const unstored = this.commands.filter(({ id, seq }) => events[seq - 1]?.id !== id);
    const last = this.commands.at(-1);
    if (unstored[0] && unstored[0].seq > events.length) {
      this.commands = unstored;
      return 0;
    }
    this.commands = [];
    if (last && this.#kept()?.commands.at(-1)?.id === last.id) keep(this.#key, null);
    return unstored.length;
  }

  #takeOver() {
    const kept = this.#kept();
    if (!kept) return false;
    const earlier = this.commands.filter(({ seq }) => seq < kept.first);
    const joins = earlier.at(-1)?.seq === kept.first - 1;
    this.commands = [...(joins ? earlier : []), ...kept.commands];
    return true;
  }

  /** @returns {{ first: number, commands: Command[] } | null} */
  #kept() {
    const kept = recall(this.#key);
    return Array.isArray(kept?.commands) ? kept : null;
  }
}

/** Unguessable, so that a published hash cannot be tried against every deal. */
function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
