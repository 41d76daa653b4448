/** @import { Action } from "../rules/game.js" */
/** @import { GameEvent } from "./frames.js" */
import { keep, OUTBOX_PREFIX, recall } from "../storage.js";

/** @typedef {Action & { id: string, seq: number }} Command */

/**
 * A hint or the light. Either unranks the game, so it is sent only while the player waits for it.
 * @param {Action} action
 */
export const asksAdvice = ({ type }) => type === "hint" || type === "light";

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
    this.#key = OUTBOX_PREFIX + gameId;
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

  /** Forget the commands, here and in storage, unless another tab has just added to them. */
  discard() {
    const newest = this.#kept()?.commands.at(-1);
    if (!newest || newest.id === this.commands.at(-1)?.id) keep(this.#key, null);
    this.commands = [];
  }

  /**
   * Let go of the commands whose places have been taken.
   * @param {GameEvent[]} events
   * @returns {Command[]} Those that were lost because something else took a place.
   */
  settle(events) {
    const unstored = this.commands.filter(({ id, seq }) => events[seq - 1]?.id !== id);
    if (unstored[0] && unstored[0].seq > events.length) {
      this.commands = unstored;
      return [];
    }
    // A hint that was stored late took a place but moved no card, so the moves still fit.
    const instead = unstored[0] ? events.slice(unstored[0].seq - 1) : [];
    if (instead.length > 0 && instead.every(({ type }) => type === "hinted")) {
      this.replace(events.length + 1, unstored);
      return [];
    }
    if (this.commands.length > 0) this.discard();
    return unstored;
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
    const readable = Array.isArray(kept?.commands) && kept.commands.every(isCommand);
    return readable ? kept : null;
  }
}

/** @param {Partial<Command> | null} kept */
const isCommand = (kept) => typeof kept?.id === "string" && Number.isInteger(kept.seq);

/** Unguessable, so that a published hash cannot be tried against every deal. */
function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
