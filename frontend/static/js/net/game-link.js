/** @import { Action, Game, Step } from "../rules/game.js" */
/** @import { Refusal } from "../rules/moves.js" */
/** @import { EventsFrame, Frame, GameEvent, Progress, StateFrame } from "./frames.js" */
/** @import { HintFrame, WinnableFrame, RefusedFrame } from "./frames.js" */
/** @import { Command } from "./outbox.js" */

import { gettext } from "../i18n.js";
import { SUITS } from "../rules/cards.js";
import { apply, decide, newGame, whyNotInStrict } from "../rules/game.js";
import { startingBoard } from "../rules/setups.js";
import { findVariant } from "../variants.js";
import { GameClock } from "./game-clock.js";
import { isAdviceRequest, Outbox } from "./outbox.js";
import { isFinal } from "./socket.js";

/**
 * @typedef {object} GameListener
 * @property {(steps: Step[]) => void} onChange Gets each step once, stored or not.
 * @property {(refusal: Refusal, action?: Action) => void} onRefusal
 * @property {(frame: HintFrame | WinnableFrame) => void} onAdvice
 *
 * @typedef {object} Transport Carries frames to and from whatever runs the game, such as a socket.
 * @property {(frame: object) => void} send
 * @property {() => void} reconnect
 * @property {() => void} close
 *
 * @typedef {(onFrame: (frame: Frame) => void, onDown: () => void) => Transport} Connect
 *   The transport must deliver frames asynchronously, and a state frame first on each connection.
 */

const RETRY_MS = 1000;
const ANSWER_TIMEOUT_MS = 15_000;
// Shorter waits are normal, and showing them would make the connection indicator flicker.
const NOTICEABLE_WAIT_MS = 2000;
const OTHER_TAB_TIMEOUT_MS = 2000;
const WINNABLE_CHECK_ID = "outlook";
const BEHIND = {
  code: "stale",
  message: gettext("Another tab has newer moves in this game — play there"),
};
const NO_ADVICE_OFFLINE = {
  code: "offline",
  message: gettext("Hints and the winnable check need a connection. Try again when it is back."),
};

/** A live game: the events that the server has confirmed, and the moves that are still pending. */
export class GameLink {
  /** @type {Game | null} With the pending commands applied. Null while the game is sealed. */
  game = null;
  /** @type {Game | null} */
  confirmed = null;
  /** @type {Progress} */
  progress;
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Command[]} */
  pending = [];
  /** @type {number | null} */
  deal = null;
  /** When the game expires by its own clock, as of the latest state. */
  deadlineMs = 0;
  /** @type {"connecting" | "online" | "offline" | "signed_out" | "closed"} */
  connection = "connecting";
  /** The server's reason, once it has closed the connection for good. */
  closedBecause = "";
  /** The server has said that the viewer may not see the cards. */
  sealed = false;
  /** Moves were dropped because the game ended before the server received them. */
  movesCameTooLate = false;
  watching = 0;
  clock = new GameClock();

  /** When the oldest pending command began to wait, or the server last answered. */
  #waitingSince = 0;
  /** @type {Set<string>} The ids of advice requests to drop when the next state arrives. */
  #withdrawn = new Set();
  /** @type {Command | undefined} A withdrawn hint that the server may have stored anyway. */
  #interruptedHint;
  #sentUpTo = 0;
  #syncing = false;
  #answerTimer = 0;
  #outbox;
  #transport;
  #lifetime = new AbortController();
  #listener;

  /**
   * @param {StateFrame} state From the page, so that play can start before the connection opens.
   * @param {GameListener} listener Not called until the constructor has returned.
   * @param {boolean} isPlayer
   * @param {Connect} connect
   */
  constructor(state, listener, isPlayer, connect) {
    const { signal } = this.#lifetime;
    const { id } = state.game;
    this.#listener = listener;
    this.#outbox = isPlayer ? new Outbox(id, () => this.#followOtherTab(), signal) : null;
    this.progress = state.game;
    this.#withdrawAdvice(this.#outbox?.commands ?? []);
    this.#load(state);
    this.#transport = connect(
      (frame) => this.#receive(frame),
      () => this.#goOffline(),
    );
    if (!isPlayer) return;
    // The player may have signed in again in another tab, and only a new socket has the new cookie.
    const retrySignIn = () => this.connection === "signed_out" && this.#transport.reconnect();
    addEventListener("focus", retrySignIn, { signal });
  }

  /** The latest sequence number, counting pending commands. */
  get seq() {
    return this.events.length + this.pending.length;
  }

  get variant() {
    return findVariant(this.progress.variant);
  }

  get hinted() {
    return this.events.some(({ type }) => type === "hinted");
  }

  get wasPaused() {
    return this.events.some(({ type }) => type === "paused");
  }

  get awaitsHint() {
    return this.pending.some(({ type, id }) => type === "hint" && !this.#withdrawn.has(id));
  }

  /** The server is taking noticeably long to answer. */
  get slow() {
    return this.pending.length > 0 && performance.now() - this.#waitingSince > NOTICEABLE_WAIT_MS;
  }

  /** Whether leaving the page now could delay or lose a move. */
  get leavingIsRisky() {
    if (this.pending.every(({ id }) => this.#withdrawn.has(id))) return false;
    if (!this.#outbox?.isPersisted) return true;
    // A signed-out player has to leave the page to sign in.
    return this.connection === "online" ? this.slow : this.connection !== "signed_out";
  }

  /** Why hints and the winnable check are unavailable now, or null. */
  get adviceRefusal() {
    if (this.game?.strict) return whyNotInStrict(this.game.position.board, { type: "hint" });
    return ["offline", "signed_out", "closed"].includes(this.connection) ? NO_ADVICE_OFFLINE : null;
  }

  close() {
    this.#lifetime.abort();
    clearTimeout(this.#answerTimer);
    this.#transport.close();
  }

  /** Asks whether the game can still be won. The request is dropped while offline. */
  checkWinnable() {
    this.#transport.send({ type: "outlook", id: WINNABLE_CHECK_ID });
  }

  /** @param {Action} action Shown at once, and kept until the server has stored it. */
  act(action) {
    if (!this.game || !this.#outbox) return;
    // A move here would overwrite those that the other tab still has to send.
    const behind =
      this.connection !== "online" && this.#outbox.commands.length > this.pending.length;
    const refusal = behind ? BEHIND : isAdviceRequest(action) ? this.adviceRefusal : null;
    const fact = refusal ?? decide(this.game, action);
    if ("code" in fact) return this.#listener.onRefusal(fact, action);
    // The server goes by this time only if an outage of its own holds the command up.
    const timed = { ...action, at_ms: Math.round(this.clock.elapsedMs) };
    this.#outbox.replace(this.events.length + 1, [...this.pending, timed]);
    this.pending = this.#outbox.commands;
    this.game = apply(this.game, fact);
    this.#sendUnsent();
    if (this.pending.length === 1) this.#restartAnswerTimer();
    this.#listener.onChange([{ fact, game: this.game }]);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state" && this.#outbox && frame.is_player === false) {
      return this.#goOffline("signed_out");
    }
    if (frame.type === "refused" && isFinal(frame)) {
      this.closedBecause = frame.message;
      this.#listener.onRefusal(frame);
      return this.#goOffline();
    }
    // Ignore frames while signed out: they are a spectator's, and may hide the player's cards.
    if (this.connection === "signed_out") return;
    if (frame.type === "audience") {
      this.watching = frame.watching;
      return this.#listener.onChange([]);
    }
    if (frame.type === "state") this.#onState(frame);
    else if (frame.type === "events") this.#onEvents(frame);
    else if (frame.type === "hint" || frame.type === "outlook") this.#listener.onAdvice(frame);
    else if (frame.type === "refused") this.#onRefusal(frame);
    else return;
    this.#claimInterruptedHint();
    this.#restartAnswerTimer();
  }

  /** @param {"offline" | "signed_out"} connection */
  #goOffline(connection = "offline") {
    this.connection = this.closedBecause ? "closed" : connection;
    this.watching = 0;
    // A player's clock keeps running. A spectator cannot know whether the game has ended.
    if (!this.#outbox) this.clock.stop();
    if (this.#withdrawAdvice(this.pending)) this.#listener.onRefusal(NO_ADVICE_OFFLINE);
    this.#listener.onChange([]);
  }

  /**
   * @param {Command[]} commands
   * @returns {boolean} Whether any of them was an advice request that was still active.
   */
  #withdrawAdvice(commands) {
    const asking = commands.filter(
      (sent) => isAdviceRequest(sent) && !this.#withdrawn.has(sent.id),
    );
    for (const { id } of asking) this.#withdrawn.add(id);
    this.#interruptedHint = asking.findLast(({ type }) => type === "hint") ?? this.#interruptedHint;
    return asking.length > 0;
  }

  /** If an interrupted hint was stored and so made the game unranked, the player still gets it. */
  #claimInterruptedHint() {
    const hint = this.#interruptedHint;
    if (!hint || this.#syncing || !this.events.some(({ id }) => id === hint.id)) return;
    this.#interruptedHint = undefined;
    if (hint.seq === this.seq) this.#transport.send(hint);
    else if (this.game?.status === "playing") this.act({ type: "hint" });
  }

  /** @param {StateFrame} frame */
  #load({ game, layout, layout_cells, layout_home, events }) {
    this.events = withStopCause(events, game);
    this.deal = game.deal;
    this.deadlineMs = game.deadline_ms ?? 0;
    const home = layout_home ? Array.from(SUITS, (suit) => layout_home[suit] ?? 0) : undefined;
    const position = layout && { columns: layout, cells: layout_cells ?? undefined, home };
    const start = position && startingBoard({ variant: this.variant, position });
    this.confirmed = start && events.reduce(apply, newGame(start, game.autoplay, game.strict));
    this.#setProgress(game);
  }

  /** @param {StateFrame} frame */
  #onState(frame) {
    this.#load(frame);
    this.sealed = frame.layout === null;
    /** @param {Command} command */
    const wanted = ({ id }) => !this.#withdrawn.has(id);
    if (!this.pending.every(wanted)) this.#keepOnly(wanted);
    this.#withdrawn.clear();
    [this.connection, this.#syncing, this.#sentUpTo] = ["online", false, 0];
    this.#sendUnsent();
    this.#listener.onChange([]);
  }

  /** @param {EventsFrame} frame */
  #onEvents({ game, events }) {
    const fresh = withStopCause(events, game).filter(({ seq }) => seq > this.events.length);
    if (fresh[0] && fresh[0].seq !== this.events.length + 1) return this.#sync(0);
    // The deal number is revealed when the game ends, and only a state frame has it.
    if (game.status !== this.progress.status) this.#sync(0);
    /** @type {Step[]} */
    const steps = [];
    for (const fact of fresh) {
      this.events.push(fact);
      this.confirmed &&= apply(this.confirmed, fact);
      const alreadyShown = this.pending.some(({ id }) => id === fact.id);
      if (this.confirmed && !alreadyShown) steps.push({ fact, game: this.confirmed });
    }
    this.#setProgress(game);
    this.#listener.onChange(steps);
  }

  /** @param {RefusedFrame} refusal */
  #onRefusal(refusal) {
    const { id, code } = refusal;
    if (id === WINNABLE_CHECK_ID) return this.#listener.onRefusal(refusal);
    const temporary = code === "unavailable" || code === "too_fast";
    const command = code === "stale" ? undefined : this.pending.find((sent) => sent.id === id);
    if (command && code === "game_over") this.movesCameTooLate ||= this.pending.some(isMove);
    // Moves made while the solver ran do not depend on the hint, so only the hint is dropped.
    if (command?.type === "hint") this.#withdrawn.add(command.id);
    else if (command && !temporary) this.#keepOnly(({ seq }) => seq < command.seq);
    if (command) this.#listener.onChange([]);
    if (code !== "stale") this.#listener.onRefusal(refusal, temporary ? undefined : command);
    // With no id, it is the sync itself that was refused.
    if (id === null) this.#syncing = false;
    this.#sync(temporary ? RETRY_MS : 0);
  }

  /** @param {Progress} progress */
  #setProgress(progress) {
    this.progress = progress;
    this.clock.update(progress);
    const lost = this.#outbox?.dropStored(this.events) ?? [];
    this.#applyPending();
    if (progress.status !== "playing") this.movesCameTooLate ||= lost.some(isMove);
    if (progress.status !== "playing" || lost.every(isAdviceRequest)) return;
    const message = gettext(
      "This game was continued in another tab or device, so the unsent moves here were dropped",
    );
    queueMicrotask(() => this.#listener.onRefusal({ code: "stale", message }));
  }

  /** Applies the outbox's commands to the confirmed game, as far as they are valid. */
  #applyPending() {
    /** @type {Step[]} */
    const steps = [];
    const commands = this.#outbox?.commands ?? [];
    this.game = this.confirmed;
    for (const command of commands[0]?.seq === this.events.length + 1 ? commands : []) {
      const fact = this.game && decide(this.game, command);
      if (!this.game || !fact || "code" in fact) break;
      this.game = apply(this.game, fact);
      steps.push({ fact, game: this.game });
    }
    this.pending = commands.slice(0, steps.length);
    return steps;
  }

  /** @param {(command: Command) => boolean} wanted */
  #keepOnly(wanted) {
    this.#outbox?.replace(this.events.length + 1, this.pending.filter(wanted));
    this.#applyPending();
  }

  #followOtherTab() {
    const known = this.pending.length;
    this.#outbox?.dropStored(this.events);
    this.#listener.onChange(this.#applyPending().slice(known));
    if (known === 0) this.#restartAnswerTimer();
    // The other tab sends its own commands, unless it is closed first.
    const adopted = this.pending.at(-1)?.id;
    setTimeout(() => {
      if (this.pending.some(({ id }) => id === adopted)) this.#sendUnsent();
    }, OTHER_TAB_TIMEOUT_MS);
  }

  #sendUnsent() {
    if (this.connection !== "online" || this.#syncing) return;
    for (const command of this.pending) {
      if (command.seq > this.#sentUpTo) this.#transport.send(command);
    }
    this.#sentUpTo = this.seq;
  }

  /** @param {number} delayMs */
  #sync(delayMs) {
    if (this.#syncing) return;
    this.#syncing = true;
    setTimeout(() => this.#transport.send({ type: "sync" }), delayMs);
  }

  /** A connection can die without closing, so reconnect if the server does not answer in time. */
  #restartAnswerTimer() {
    clearTimeout(this.#answerTimer);
    this.#waitingSince = performance.now();
    if (this.pending.length === 0) return;
    this.#answerTimer = setTimeout(() => this.#transport.reconnect(), ANSWER_TIMEOUT_MS);
  }
}

/**
 * So that the last event is not told as a resignation, if the game's competition ended it.
 * @param {GameEvent[]} events
 * @param {Progress} progress
 * @returns {GameEvent[]}
 */
const withStopCause = (events, { seq, stopped_because }) =>
  events.map((event) =>
    stopped_because && event.seq === seq ? { ...event, stopped_because } : event,
  );

/** @param {Command} command */
const isMove = ({ type }) => type === "move";
