/** @import { Variant } from "../rules/variants.js" */
/** @import { Frame, GameEvent, StateFrame } from "./frames.js" */
/** @import { Connect } from "./game-link.js" */
/** @import { Command } from "./outbox.js" */

import { cardsHome } from "../rules/board.js";
import { apply, decide, newGame, score } from "../rules/game.js";
import { startingBoard } from "../rules/setups.js";
import { loadLocal, OFFLINE_GAME_PREFIX, saveLocal, storedKeys } from "../storage.js";

/**
 * @typedef {object} LocalLog
 * @property {string} variant
 * @property {number} deal
 * @property {boolean} autoplay At the start.
 * @property {number} startedAt
 * @property {number} [pausedMs]
 * @property {GameEvent[]} events
 * @property {boolean} ended
 */

const GAMES_KEPT = 10;

/** A practice game that the browser runs in the server's place. Nothing of it is ever sent. */
export class LocalGame {
  #id;
  #start;
  #log;
  #game;

  /**
   * Continues the game on this deal, if there is one.
   * @param {Variant} variant
   * @param {number} deal
   * @param {{ autoplay: boolean, evenIfEnded: boolean }} options
   */
  constructor(variant, deal, { autoplay, evenIfEnded }) {
    this.#id = idOf({ variant: variant.key, deal });
    this.#start = startingBoard({ variant, deal });
    const saved = read(this.#id);
    const fresh = { variant: variant.key, deal, autoplay, events: [], ended: false };
    /** @type {LocalLog} */
    this.#log =
      saved && (evenIfEnded || !saved.ended) ? saved : { ...fresh, startedAt: Date.now() };
    this.#game = this.#replayed();
    const others = localLogs().filter((log) => idOf(log) !== this.#id);
    for (const log of others.slice(GAMES_KEPT - 1)) saveLocal(idOf(log), null);
    saveLocal(this.#id, this.#log);
  }

  /** So that its deal starts anew. */
  forget() {
    saveLocal(this.#id, null);
  }

  /** @returns {StateFrame} */
  get state() {
    const { columns, cells } = this.#start;
    const events = [...this.#log.events];
    return { type: "state", game: this.#progress, layout: columns, layout_cells: cells, events };
  }

  /** @type {Connect} */
  connect = (onFrame) => {
    const closing = new AbortController();
    /** @param {Frame} frame */
    const answer = (frame) => queueMicrotask(() => onFrame(frame));
    const followOtherTab = (/** @type {StorageEvent} */ { key }) => {
      if (key !== this.#id) return;
      const saved = read(key);
      // A finished table keeps its result when another tab starts the deal again.
      if (saved?.startedAt !== this.#log.startedAt) return;
      this.#log = saved;
      this.#game = this.#replayed();
      answer(this.state);
    };
    addEventListener("storage", followOtherTab, { signal: closing.signal });
    answer(this.state);
    return {
      send: (frame) =>
        answer("seq" in frame ? this.#run(/** @type {Command} */ (frame)) : this.state),
      reconnect: () => answer(this.state),
      close: () => closing.abort(),
    };
  };

  /**
   * @param {Command} command
   * @returns {Frame}
   */
  #run(command) {
    const { id, seq } = command;
    if (seq !== this.#log.events.length + 1) return this.state;
    const fact = decide(this.#game, command);
    if ("code" in fact) return { type: "refused", id, ...fact };
    const event = { ...fact, id, seq, at_ms: this.#elapsedMs };
    if (this.#game.paused) {
      const { startedAt, pausedMs = 0 } = this.#log;
      this.#log.pausedMs = Math.max(pausedMs, Date.now() - startedAt - event.at_ms);
    }
    this.#game = apply(this.#game, fact);
    this.#log.events.push(event);
    this.#log.ended = this.#game.status !== "playing";
    saveLocal(this.#id, this.#log);
    return { type: "events", events: [event], game: this.#progress };
  }

  #replayed() {
    return this.#log.events.reduce(apply, newGame(this.#start, this.#log.autoplay));
  }

  /** It never runs backwards, even if the device's clock does. */
  get #elapsedMs() {
    const { events, ended, startedAt, pausedMs = 0 } = this.#log;
    const lastMs = events.at(-1)?.at_ms ?? 0;
    if (ended || this.#game.paused) return lastMs;
    return Math.max(lastMs, Date.now() - startedAt - pausedMs);
  }

  /** @returns {StateFrame["game"]} */
  get #progress() {
    const { position, status, autoplay, paused } = this.#game;
    const { variant, deal, events } = this.#log;
    return {
      id: this.#id,
      player: { id: "", name: "", bot: false },
      kind: "local",
      variant,
      deal,
      status,
      autoplay,
      seq: events.length,
      elapsed_ms: this.#elapsedMs,
      paused,
      paused_ms: this.#log.pausedMs,
      moves: position.moves,
      cards_home: cardsHome(position.board),
      score: score(this.#game, this.#elapsedMs),
    };
  }
}

/** The games in this browser, the one that was last played first. */
export function localLogs() {
  /** @param {LocalLog} log */
  const playedAt = ({ startedAt, events }) => startedAt + (events.at(-1)?.at_ms ?? 0);
  return storedKeys()
    .flatMap((key) => (key.startsWith(OFFLINE_GAME_PREFIX) && read(key)) || [])
    .sort((one, other) => playedAt(other) - playedAt(one));
}

/** @param {{ variant: string, deal: number }} game */
const idOf = ({ variant, deal }) => `${OFFLINE_GAME_PREFIX}${variant}:${deal}`;

/**
 * @param {string} key
 * @returns {LocalLog | null}
 */
function read(key) {
  const saved = loadLocal(key);
  return Array.isArray(saved?.events) && idOf(saved) === key ? saved : null;
}
