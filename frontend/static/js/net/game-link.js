/** @import { Action, Game, Step } from "../rules/game.js" */
/** @import { Refusal } from "../rules/moves.js" */
/** @import { EventsFrame, Frame, GameEvent, Progress, StateFrame } from "./frames.js" */
/** @import { HintFrame, OutlookFrame, RefusedFrame } from "./frames.js" */
/** @import { Command } from "./outbox.js" */
import { dealtBoard } from "../rules/board.js";
import { apply, decide, newGame } from "../rules/game.js";
import { GameClock } from "./game-clock.js";
import { asksAdvice, Outbox } from "./outbox.js";
import { Socket } from "./socket.js";

/**
 * @typedef {object} Watcher
 * @property {(news: Step[]) => void} changed Each step is told once, before or after it is stored.
 * @property {(refusal: Refusal, action?: Action) => void} refused
 * @property {(frame: HintFrame | OutlookFrame) => void} advised
 */

const RETRY_MS = 1000;
const ANSWER_TIMEOUT_MS = 15_000;
// Shorter waits are everyday, and a sign that flickered with them would not be quiet.
const NOTICEABLE_WAIT_MS = 2000;
const OTHER_TABS_TURN_MS = 2000;
const OUTLOOK_ID = "outlook";
const BEHIND = { code: "stale", message: "Another tab is further on in this game — play there" };
const NO_ADVICE_OFFLINE = {
  code: "offline",
  message: "Hints and the light need a connection. Try again when it is back.",
};

/** One game over its socket: what the server has confirmed, and the moves made ahead of it. */
export class GameLink {
  /** @type {Game | null} With the pending commands carried out. Null while the game is sealed. */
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
  /** @type {"connecting" | "online" | "offline" | "signed_out"} */
  connection = "connecting";
  /** The server has said that the viewer may not see the cards. */
  sealed = false;
  /** Moves were dropped because the game ended before the server had them. */
  movesCameTooLate = false;
  watching = 0;
  clock = new GameClock();

  /** When the oldest pending command began to wait, or the server last answered. */
  #waitingSince = 0;
  /** @type {Set<string>} Requests for advice that leave the queue at the next state. */
  #withdrawn = new Set();
  /** @type {Command | undefined} A withdrawn hint that the server may have stored all the same. */
  #interruptedHint;
  #sentUpTo = 0;
  #syncing = false;
  #answerTimer = 0;
  #outbox;
  #socket;
  #watcher;

  /**
   * @param {StateFrame} opening The game as the page got it, to play on before the socket is open.
   * @param {Watcher} watcher It hears nothing until the constructor has returned.
   * @param {boolean} isPlayer
   */
  constructor(opening, watcher, isPlayer) {
    const { id } = opening.game;
    this.#watcher = watcher;
    this.#outbox = isPlayer ? new Outbox(id, () => this.#followOtherTab()) : null;
    this.progress = opening.game;
    this.#withdrawAdvice(this.#outbox?.commands ?? []);
    this.#load(opening);
    this.#socket = new Socket(
      `games/${id}`,
      (frame) => this.#receive(frame),
      () => this.#goOffline(),
    );
    if (!isPlayer) return;
    // The player may have signed in again in another tab, and only a new socket has the new cookie.
    addEventListener("focus", () => this.connection === "signed_out" && this.#socket.reconnect());
  }

  /** The latest event's place, with the pending ones. */
  get seq() {
    return this.events.length + this.pending.length;
  }

  get hinted() {
    return this.events.some(({ type }) => type === "hinted");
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
    if (!this.#outbox?.outlastsPage) return true;
    // Someone who is signed out has to leave, to sign in.
    return this.connection === "online" ? this.slow : this.connection !== "signed_out";
  }

  /** Why no hint or light can be asked for now, if so. */
  get whyNoAdvice() {
    return ["offline", "signed_out"].includes(this.connection) ? NO_ADVICE_OFFLINE : null;
  }

  close() {
    this.#socket.close();
  }

  /** Ask whether the game can still be won. Dropped if the socket is down. */
  askOutlook() {
    this.#socket.send({ type: "outlook", id: OUTLOOK_ID });
  }

  /** @param {Action} action Shown at once, and kept until the server has stored it. */
  act(action) {
    if (!this.game || !this.#outbox) return;
    // A move here would overwrite those that the other tab still has to send.
    const behind =
      this.connection !== "online" && this.#outbox.commands.length > this.pending.length;
    const refusal = behind ? BEHIND : asksAdvice(action) ? this.whyNoAdvice : null;
    const fact = refusal ?? decide(this.game, action);
    if ("code" in fact) return this.#watcher.refused(fact, action);
    this.#outbox.replace(this.events.length + 1, [...this.pending, action]);
    this.pending = this.#outbox.commands;
    this.game = apply(this.game, fact);
    this.#sendUnsent();
    if (this.pending.length === 1) this.#awaitAnswer();
    this.#watcher.changed([{ fact, game: this.game }]);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state" && this.#outbox && frame.is_player === false) {
      return this.#goOffline("signed_out");
    }
    // The socket is a spectator's then, and may hide the cards that the player has on the table.
    if (this.connection === "signed_out") return;
    if (frame.type === "audience") {
      this.watching = frame.watching;
      return this.#watcher.changed([]);
    }
    if (frame.type === "state") this.#takeState(frame);
    else if (frame.type === "events") this.#takeEvents(frame);
    else if (frame.type === "hint" || frame.type === "outlook") this.#watcher.advised(frame);
    else if (frame.type === "refused") this.#takeRefusal(frame);
    else return;
    this.#claimInterruptedHint();
    this.#awaitAnswer();
  }

  /** @param {"offline" | "signed_out"} connection */
  #goOffline(connection = "offline") {
    this.connection = connection;
    this.watching = 0;
    // A player's clock does run on. A spectator cannot know whether the game still does.
    if (!this.#outbox) this.clock.stop();
    if (this.#withdrawAdvice(this.pending)) this.#watcher.refused(NO_ADVICE_OFFLINE);
    this.#watcher.changed([]);
  }

  /**
   * @param {Command[]} commands
   * @returns {boolean} Whether any of them was still asking for advice.
   */
  #withdrawAdvice(commands) {
    const asking = commands.filter((sent) => asksAdvice(sent) && !this.#withdrawn.has(sent.id));
    for (const { id } of asking) this.#withdrawn.add(id);
    this.#interruptedHint = asking.findLast(({ type }) => type === "hint") ?? this.#interruptedHint;
    return asking.length > 0;
  }

  /** If the hint has unranked the game after all, the player gets its advice. */
  #claimInterruptedHint() {
    const hint = this.#interruptedHint;
    if (!hint || this.#syncing || !this.events.some(({ id }) => id === hint.id)) return;
    this.#interruptedHint = undefined;
    if (hint.seq === this.seq) this.#socket.send(hint);
    else if (this.game?.status === "playing") this.act({ type: "hint" });
  }

  /** @param {StateFrame} frame */
  #load({ game, layout, events }) {
    this.events = [...events];
    this.deal = game.deal;
    this.confirmed = layout && events.reduce(apply, newGame(dealtBoard(layout), game.autoplay));
    this.#hear(game);
  }

  /** @param {StateFrame} frame */
  #takeState(frame) {
    this.#load(frame);
    this.sealed = frame.layout === null;
    /** @param {Command} command */
    const wanted = ({ id }) => !this.#withdrawn.has(id);
    if (!this.pending.every(wanted)) this.#keepOnly(wanted);
    this.#withdrawn.clear();
    [this.connection, this.#syncing, this.#sentUpTo] = ["online", false, 0];
    this.#sendUnsent();
    this.#watcher.changed([]);
  }

  /** @param {EventsFrame} frame */
  #takeEvents({ game, events }) {
    const fresh = events.filter(({ seq }) => seq > this.events.length);
    if (fresh[0] && fresh[0].seq !== this.events.length + 1) return this.#sync(0);
    // Only the state has the deal's number, which is released at the end.
    if (game.status !== this.progress.status) this.#sync(0);
    /** @type {Step[]} */
    const news = [];
    for (const fact of fresh) {
      this.events.push(fact);
      this.confirmed &&= apply(this.confirmed, fact);
      const foreseen = this.pending.some(({ id }) => id === fact.id);
      if (this.confirmed && !foreseen) news.push({ fact, game: this.confirmed });
    }
    this.#hear(game);
    this.#watcher.changed(news);
  }

  /** @param {RefusedFrame} refusal */
  #takeRefusal(refusal) {
    const { id, code } = refusal;
    if (id === OUTLOOK_ID) return this.#watcher.refused(refusal);
    const passing = code === "unavailable" || code === "too_fast";
    const command = code === "stale" ? undefined : this.pending.find((sent) => sent.id === id);
    if (command && code === "game_over") this.movesCameTooLate ||= this.pending.some(isMove);
    // Moves made while the solver thought do not depend on its answer, and take the hint's place.
    if (command?.type === "hint") this.#withdrawn.add(command.id);
    else if (command && !passing) this.#keepOnly(({ seq }) => seq < command.seq);
    if (command) this.#watcher.changed([]);
    if (code !== "stale") this.#watcher.refused(refusal, passing ? undefined : command);
    // With no id, it is the sync itself that was refused.
    if (id === null) this.#syncing = false;
    this.#sync(passing ? RETRY_MS : 0);
  }

  /** @param {Progress} progress */
  #hear(progress) {
    this.progress = progress;
    this.clock.hear(progress);
    const lost = this.#outbox?.settle(this.events) ?? [];
    this.#lookAhead();
    if (progress.status !== "playing") this.movesCameTooLate ||= lost.some(isMove);
    if (progress.status !== "playing" || lost.every(asksAdvice)) return;
    const message = "This game went on somewhere else, so the moves that waited here were dropped";
    queueMicrotask(() => this.#watcher.refused({ code: "stale", message }));
  }

  /** Carry out the outbox's commands, as far as they follow on from the confirmed game. */
  #lookAhead() {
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
    this.#lookAhead();
  }

  #followOtherTab() {
    const known = this.pending.length;
    this.#outbox?.settle(this.events);
    this.#watcher.changed(this.#lookAhead().slice(known));
    if (known === 0) this.#awaitAnswer();
    // The other tab sends its own commands, unless it is closed first.
    const adopted = this.pending.at(-1)?.id;
    setTimeout(() => {
      if (this.pending.some(({ id }) => id === adopted)) this.#sendUnsent();
    }, OTHER_TABS_TURN_MS);
  }

  #sendUnsent() {
    if (this.connection !== "online" || this.#syncing) return;
    for (const command of this.pending) {
      if (command.seq > this.#sentUpTo) this.#socket.send(command);
    }
    this.#sentUpTo = this.seq;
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
    this.#waitingSince = performance.now();
    if (this.pending.length === 0) return;
    this.#answerTimer = setTimeout(() => this.#socket.reconnect(), ANSWER_TIMEOUT_MS);
  }
}

/** @param {Command} command */
const isMove = ({ type }) => type === "move";
