/** @import { Card } from "../rules/cards.js" */
/** @import { Action, Fact, Game } from "../rules/game.js" */
/** @import { Refusal } from "../rules/moves.js" */
/** @import { EventsFrame, Frame, GameEvent, Progress, StateFrame } from "./frames.js" */
/** @import { HintFrame, OutlookFrame } from "./frames.js" */
import { dealtBoard } from "../rules/board.js";
import { apply, decide, newGame } from "../rules/game.js";
import { Socket } from "./socket.js";

/**
 * @typedef {object} Watcher
 * @property {(cascade: Card[]) => void} changed
 * @property {(refusal: Refusal) => void} refused
 * @property {(frame: HintFrame | OutlookFrame) => void} advised
 *
 * @typedef {{ command: Action & { id: string, seq: number }, fact: Fact, withdrawn?: true }} Pending
 */

const RETRY_MS = 1000;
const ANSWER_TIMEOUT_MS = 15_000;
const OUTLOOK_ID = "outlook";

/** One game over its socket: what the server has confirmed, and the moves made ahead of it. */
export class GameLink {
  /** @type {Game | null} With the pending moves made. Null while the game is sealed. */
  game = null;
  /** @type {Progress | null} */
  progress = null;
  /** @type {GameEvent[]} */
  events = [];
  /** @type {number | null} */
  deal = null;
  online = false;
  /** @type {Pending[]} */
  pending = [];

  /** @type {Game | null} */
  #confirmed = null;
  #heardAt = 0;
  #syncing = false;
  #answerTimer = 0;
  #socket;
  #watcher;

  /**
   * @param {string} gameId
   * @param {Watcher} watcher
   */
  constructor(gameId, watcher) {
    this.#watcher = watcher;
    this.#socket = new Socket(
      `games/${gameId}`,
      (frame) => this.#receive(frame),
      () => {
        this.online = false;
        watcher.changed([]);
      },
    );
  }

  /** The server's time, carried on by a clock that the device's settings cannot move. */
  get elapsedMs() {
    if (!this.progress) return 0;
    const running = this.progress.status === "playing";
    return this.progress.elapsed_ms + (running ? performance.now() - this.#heardAt : 0);
  }

  /** The latest event's place, with the pending ones. */
  get seq() {
    return this.events.length + this.pending.length;
  }

  get hinted() {
    return this.events.some(({ type }) => type === "hinted");
  }

  /** Ask whether the game can still be won. Dropped if the socket is down. */
  askOutlook() {
    this.#socket.send({ type: "outlook", id: OUTLOOK_ID });
  }

  /** @param {Action} action Shown at once, and kept until the server has stored it. */
  act(action) {
    if (!this.game) return;
    const fact = decide(this.game, action);
    if ("code" in fact) return this.#watcher.refused(fact);
    const command = { ...action, id: randomId(), seq: this.seq + 1 };
    this.pending.push({ command, fact });
    this.game = apply(this.game, fact);
    if (this.online && !this.#syncing) this.#socket.send(command);
    if (this.pending.length === 1) this.#awaitAnswer();
    this.#watcher.changed(cascadeOf([fact]));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state") this.#takeState(frame);
    else if (frame.type === "events") this.#takeEvents(frame);
    else if (frame.type === "hint" || frame.type === "outlook") this.#watcher.advised(frame);
    else if (frame.type === "refused") this.#takeRefusal(frame.id, frame);
    this.#awaitAnswer();
  }

  /** @param {StateFrame} frame */
  #takeState({ game, layout, events }) {
    this.events = events;
    this.deal = game.deal;
    this.online = true;
    this.#syncing = false;
    this.#confirmed = layout && events.reduce(apply, newGame(dealtBoard(layout), game.autoplay));
    this.#reconcile(game);
    this.pending = this.pending.filter(({ withdrawn }) => !withdrawn);
    for (const [at, { command }] of this.pending.entries()) command.seq = events.length + at + 1;
    for (const { command } of this.pending) this.#socket.send(command);
    this.#watcher.changed([]);
  }

  /** @param {EventsFrame} frame */
  #takeEvents({ game, events }) {
    const fresh = events.filter(({ seq }) => seq > this.events.length);
    if (fresh[0] && fresh[0].seq !== this.events.length + 1) return this.#sync(0);
    const justEnded = game.status !== this.progress?.status;
    this.events.push(...fresh);
    this.#confirmed &&= fresh.reduce(apply, this.#confirmed);
    this.#reconcile(game);
    // Only the state has the deal's number, which is released at the end.
    if (justEnded) this.#sync(0);
    this.#watcher.changed(cascadeOf(fresh));
  }

  /**
   * @param {string | null} id
   * @param {Refusal} refusal
   */
  #takeRefusal(id, refusal) {
    if (id === OUTLOOK_ID) return this.#watcher.refused(refusal);
    const passing = refusal.code === "unavailable" || refusal.code === "too_fast";
    if (refusal.code !== "stale") this.#watcher.refused(refusal);
    const refused = this.pending.find(({ command }) => command.id === id);
    if (refused && refusal.code !== "stale") {
      // Moves made while the solver thought do not depend on its answer, and take the hint's place.
      if (refused.command.type === "hint") refused.withdrawn = true;
      else if (!passing) this.pending.length = this.pending.indexOf(refused);
    }
    // With no id, it is the sync itself that was refused.
    if (id === null) this.#syncing = false;
    this.#sync(passing ? RETRY_MS : 0);
  }

  /** @param {Progress} progress */
  #reconcile(progress) {
    this.progress = progress;
    this.#heardAt = performance.now();
    const placeTaken = this.pending.filter(({ command }) => command.seq <= this.events.length);
    // If another tab took a place, the moves that were to follow are for a board that never was.
    const overtaken = placeTaken.some(({ command: c }) => this.events[c.seq - 1]?.id !== c.id);
    this.pending = overtaken ? [] : this.pending.slice(placeTaken.length);
    this.game =
      this.#confirmed && this.pending.map(({ fact }) => fact).reduce(apply, this.#confirmed);
  }

  /** @param {number} delayMs */
  #sync(delayMs) {
    if (this.#syncing) return;
    this.#syncing = true;
    setTimeout(() => this.#socket.send({ type: "sync" }), delayMs);
  }

  /** A connection can die without closing, and only silence tells. */
  #awaitAnswer() {
    clearTimeout(this.#answerTimer);
    if (this.pending.length === 0) return;
    this.#answerTimer = setTimeout(() => this.#socket.reconnect(), ANSWER_TIMEOUT_MS);
  }
}

/** @param {Fact[]} facts */
const cascadeOf = (facts) => facts.flatMap((fact) => (fact.type === "moved" ? fact.auto : []));

/** Unguessable, so that a published hash cannot be tried against every deal. */
function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
