/** @import { Frame, GameEvent } from "./frames.js" */
import { updateSavedTable } from "../saved-tables.js";
import { isAdviceRequest, Outbox } from "./outbox.js";
import { Socket } from "./socket.js";

/**
 * @typedef {"saved" | "won" | "too_late" | "overtaken" | "signed_out" | "nothing"} Outcome
 *   After `signed_out` the moves stay in storage until their player signs in.
 */

const RETRY_MS = 1000;
const WORTH_RETRYING = ["unavailable", "too_fast", "stale", "unauthorized"];

/** Sends a game's unsent moves from a page that does not show the game. */
export class BackgroundSender {
  /** @type {GameEvent[]} */
  #events = [];
  #hadMoves;
  #retryTimer = 0;
  #outbox;
  #socket;
  #done;

  /**
   * @param {string} gameId
   * @param {(outcome: Outcome) => void} done
   */
  constructor(gameId, done) {
    this.#done = done;
    this.#outbox = new Outbox(gameId, () => this.#syncSoon());
    this.#hadMoves = !this.#outbox.commands.every(isAdviceRequest);
    this.#socket = new Socket(`games/${encodeURIComponent(gameId)}`, (frame) =>
      this.#receive(frame),
    );
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "refused") return this.#onRefusal(frame.code);
    if (frame.type !== "state" && frame.type !== "events") return;
    const { status } = frame.game;
    if (frame.type === "state" && frame.is_player === false) {
      return status === "playing" && this.#hadMoves
        ? this.#finish("signed_out")
        : this.#discard("nothing");
    }
    for (const event of frame.events) this.#events[event.seq - 1] = event;
    updateSavedTable(frame.game, this.#events);
    const lost = this.#outbox.dropStored(this.#events);
    const waiting = this.#outbox.commands.filter((command) => !isAdviceRequest(command));
    if (!lost.every(isAdviceRequest)) this.#finish(status === "playing" ? "overtaken" : "too_late");
    else if (waiting.length === 0) this.#discard(status === "won" ? "won" : "saved");
    else if (status !== "playing") this.#discard("too_late");
    else if (frame.type === "state") this.#send(waiting);
  }

  /** @param {Outbox["commands"]} waiting Without hints, because nobody is there to see them. */
  #send(waiting) {
    const next = this.#events.length + 1;
    // The commands come after events that this server does not have yet, or has lost.
    if (this.#outbox.commands[0]?.seq !== next) return this.#finish("nothing");
    if (waiting.length < this.#outbox.commands.length) this.#outbox.replace(next, waiting);
    for (const command of this.#outbox.commands) this.#socket.send(command);
  }

  /** @param {string} code */
  #onRefusal(code) {
    if (WORTH_RETRYING.includes(code)) this.#syncSoon();
    else if (code === "suspended") this.#finish("nothing");
    else if (code === "not_found") this.#discard("nothing");
    else this.#discard(code === "game_over" ? "too_late" : "overtaken");
  }

  #syncSoon() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#socket.send({ type: "sync" }), RETRY_MS);
  }

  /** @param {Outcome} outcome */
  #discard(outcome) {
    this.#outbox.discard();
    this.#finish(outcome);
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    this.#socket.close();
    this.#done(this.#hadMoves ? outcome : "nothing");
  }
}
