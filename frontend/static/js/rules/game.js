/** @import { Board } from "./board.js" */
/** @import { Card } from "./cards.js" */
/** @import { Move, Refusal } from "./moves.js" */

import { gettext } from "../i18n.js";
import { autoPlayed } from "./autoplay.js";
import { cardsHome, carry, find, isWon } from "./board.js";
import { whyNot } from "./moves.js";
import { HOME } from "./variants.js";

/**
 * An action is what a player asks for. Its type "light" turns the winnable check on.
 * @typedef {{ type: "move", card: Card, to: string }
 *   | { type: "set_autoplay", on: boolean }
 *   | { type: "undo" | "restart" | "resign" | "hint" | "light" | "pause" | "resume" }} Action
 *
 * A fact is what happened: an event of the log, without its sequence number and time.
 * @typedef {{ type: "moved", card: Card, to: string, auto: Card[] }
 *   | { type: "autoplay_set", on: boolean }
 *   | { type: "undone" | "restarted" | "hinted" | "paused" | "resumed" }
 *   | { type: "resigned" | "expired", stopped_because?: StoppedBecause }} Fact
 *
 * Why a game's competition ended it. The log does not have this: `GameLink` adds it.
 * @typedef {"cancelled" | "removed" | "left_club" | "decided" | "called_off"} StoppedBecause
 *
 * @typedef {"playing" | "won" | "resigned" | "expired"} Status
 * @typedef {{ move: Move, next: Redo | null }} Redo The undone moves, the next to redo first.
 *
 * @typedef {object} Position
 * @property {Board} board
 * @property {number} moves
 * @property {number} bestHome
 * @property {Move | null} move The move that led to this position.
 * @property {Position | null} previous
 *
 * @typedef {object} Game
 * @property {Position} start
 * @property {Position} position
 * @property {Redo | null} redo
 * @property {boolean} autoplay
 * @property {boolean} strict It has no undo, restart, take-back or hint.
 * @property {Status} status
 * @property {boolean} paused Any next fact ends the pause.
 *
 * @typedef {{ fact: Fact, game: Game }} Step A fact, and the game after it.
 */

const FACT_TYPES = /** @type {const} */ ({
  undo: "undone",
  restart: "restarted",
  resign: "resigned",
  hint: "hinted",
  light: "hinted",
  pause: "paused",
  resume: "resumed",
});

/**
 * @param {Board} board
 * @param {boolean} autoplay
 * @returns {Game}
 */
export function newGame(board, autoplay, strict = false) {
  const start = { board, moves: 0, bestHome: cardsHome(board), move: null, previous: null };
  return { start, position: start, redo: null, autoplay, strict, status: "playing", paused: false };
}

/**
 * Predicts the server's answer to an action, so that the table does not have to wait for it.
 * @param {Game} game
 * @param {Action} action
 * @returns {Fact | Refusal}
 */
export function decide(game, action) {
  const { board, previous } = game.position;
  if (game.status !== "playing")
    return { code: "game_over", message: gettext("This game has ended") };
  const forbidden = game.strict && whyNotInStrict(board, action);
  if (forbidden) return forbidden;
  if (action.type === "move") {
    const { card, to } = action;
    const refusal = whyNot(board, card, to);
    if (refusal) return refusal;
    return { type: "moved", card, to, auto: game.autoplay ? autoPlayed(board, card, to) : [] };
  }
  if (action.type === "set_autoplay") return { type: "autoplay_set", on: action.on };
  if (action.type === "undo" && !previous) {
    return { code: "nothing_to_undo", message: gettext("There is no move to take back") };
  }
  return { type: FACT_TYPES[action.type] };
}

/**
 * Why a strict game forbids an action, or null if it doesn't.
 * @param {Board} board
 * @param {Action} action
 * @returns {Refusal | null}
 */
export function whyNotInStrict(board, action) {
  switch (action.type) {
    case "undo":
      return { code: "no_undo", message: gettext("A strict game has no undo") };
    case "restart":
      return { code: "no_undo", message: gettext("A strict game cannot be restarted") };
    case "hint":
    case "light":
      return { code: "no_hints", message: gettext("A strict game has no hints") };
    case "move":
      return action.to === HOME ? null : whyStaysHome(board, action.card);
    default:
      return null;
  }
}

/**
 * The refusal for picking up a card in a strict game, if the card is home.
 * @param {Board} board
 * @param {Card} card
 * @returns {Refusal | null}
 */
export const whyStaysHome = (board, card) =>
  find(board, card).place === HOME
    ? { code: "no_undo", message: gettext("In a strict game, a card that is home stays there") }
    : null;

/**
 * @param {Game} game
 * @param {Fact} fact
 * @returns {Game}
 */
export function apply(game, fact) {
  if (game.paused) game = { ...game, paused: false };
  const { position } = game;
  switch (fact.type) {
    case "paused":
      return { ...game, paused: true };
    case "moved": {
      let board = carry(position.board, fact.card, fact.to);
      for (const card of fact.auto) board = carry(board, card, HOME);
      const bestHome = Math.max(position.bestHome, cardsHome(board));
      const move = { card: fact.card, to: fact.to };
      const next = { board, moves: position.moves + 1, bestHome, move, previous: position };
      const redone = game.redo?.move.card === move.card && game.redo.move.to === move.to;
      const redo = redone ? (game.redo?.next ?? null) : null;
      return { ...game, position: next, redo, status: isWon(board) ? "won" : "playing" };
    }
    case "undone":
      return undone(game);
    case "restarted":
      while (game.position.previous) game = undone(game);
      return game;
    case "autoplay_set":
      return { ...game, autoplay: fact.on };
    case "resigned":
    case "expired":
      return { ...game, status: fact.type };
    default:
      return game;
  }
}

/** @param {Game} game */
function undone(game) {
  const { move, previous } = game.position;
  return move && previous ? { ...game, position: previous, redo: { move, next: game.redo } } : game;
}

/**
 * @param {Game} game
 * @param {number} timeMs
 */
export function score({ position, status }, timeMs) {
  const bonus = Math.max(0, 500 - 2 * position.moves - Math.floor(timeMs / 1000));
  return 20 * position.bestHome + (status === "won" ? 600 + bonus : 0);
}
