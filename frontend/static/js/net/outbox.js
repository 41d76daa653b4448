/** @import { Action } from "../rules/game.js" */
/** @import { GameEvent } from "./frames.js" */
import { loadLocal, OUTBOX_PREFIX, saveLocal } from "../storage.js";

/** @typedef {Action & { id: string, seq: number, at_ms?: number }} Command */

/**
 * A hint, or turning on the winnable check ("light" on the wire). Either makes the game unranked,
 * so it is sent only while the player is waiting for it.
 * @param {Action} action
 */
export const isAdviceRequest = ({ type }) => type === "hint" || type === "light";

/**
 * The commands that the server has not stored yet. They survive a reload, and all tabs with the
 * game share them, so a second tab stays in sync even while the socket is down.
 */
export class Outbox {
  /** @type {Command[]} In order, with no gap. */
  commands = [];
  isPersisted = true;
  #key;

  /**
   * @param {string} gameId
   * @param {() => void} onOtherTabChange
   * @param {AbortSignal} [signal] Stops following other tabs.
   */
  constructor(gameId, onOtherTabChange, signal) {
    this.#key = OUTBOX_PREFIX + gameId;
    this.#loadSaved();
    addEventListener(
      "storage",
      ({ key }) => {
        if (key === this.#key && this.#loadSaved()) onOtherTabChange();
      },
      { signal },
    );
  }

  /**
   * @param {number} first The sequence number of the first action.
   * @param {(Action & { id?: string })[]} actions
   */
  replace(first, actions) {
    this.commands = actions.map((action, at) => ({ id: randomId(), ...action, seq: first + at }));
    this.isPersisted = saveLocal(this.#key, { first, commands: this.commands });
  }

  /** Forgets the commands, and removes them from storage unless another tab has just added more. */
  discard() {
    const newest = this.#read()?.commands.at(-1);
    if (!newest || newest.id === this.commands.at(-1)?.id) saveLocal(this.#key, null);
    this.commands = [];
  }

  /**
   * Drops the commands whose sequence numbers are now in the log.
   * @param {GameEvent[]} events
   * @returns {Command[]} The commands that were lost because other events took their numbers.
   */
  dropStored(events) {
    const unstored = this.commands.filter(({ id, seq }) => events[seq - 1]?.id !== id);
    if (unstored[0] && unstored[0].seq > events.length) {
      this.commands = unstored;
      return [];
    }
    // A hint that was stored late took a number but moved no card, so the moves are still valid.
    const instead = unstored[0] ? events.slice(unstored[0].seq - 1) : [];
    if (instead.length > 0 && instead.every(({ type }) => type === "hinted")) {
      this.replace(events.length + 1, unstored);
      return [];
    }
    if (this.commands.length > 0) this.discard();
    return unstored;
  }

  #loadSaved() {
    const saved = this.#read();
    if (!saved) return false;
    const earlier = this.commands.filter(({ seq }) => seq < saved.first);
    const joins = earlier.at(-1)?.seq === saved.first - 1;
    this.commands = [...(joins ? earlier : []), ...saved.commands];
    return true;
  }

  /** @returns {{ first: number, commands: Command[] } | null} */
  #read() {
    const saved = loadLocal(this.#key);
    const readable = Array.isArray(saved?.commands) && saved.commands.every(isCommand);
    return readable ? saved : null;
  }
}

/** @param {Partial<Command> | null} saved */
const isCommand = (saved) => typeof saved?.id === "string" && Number.isInteger(saved.seq);

/** Unguessable, so that nobody can find the deal by testing every deal against a published hash. */
function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
