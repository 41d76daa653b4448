/** @import { Fact, Status } from "../rules/game.js" */

/**
 * What the server sends, as far as the pages use it.
 *
 * @typedef {{ id: string, name: string }} Player
 * @typedef {Fact & { seq: number, at_ms: number, id?: string }} GameEvent
 *
 * @typedef {object} Progress
 * @property {string} id
 * @property {Player} player
 * @property {string} kind The key of its mode.
 * @property {Status} status
 * @property {number} seq
 * @property {number} elapsed_ms
 * @property {number} moves
 * @property {number} cards_home
 * @property {number} score
 *
 * @typedef {object} Entry
 * @property {number} rank
 * @property {Player} player
 * @property {string} game
 * @property {boolean} won
 * @property {number} time_ms
 * @property {number} moves
 * @property {number} score
 *
 * @typedef {object} StateFrame
 * @property {"state"} type
 * @property {Progress & { autoplay: boolean, deal: number | null }} game
 * @property {string[][] | null} layout
 * @property {GameEvent[]} events
 * @property {boolean} [is_player] Whether the socket is the player's. Only the game's socket says.
 *
 * @typedef {{ url: string, title: string, race: string | null, state: StateFrame }} Opening
 *   What a table starts from.
 *
 * @typedef {object} Racer
 * @property {Player} player
 * @property {boolean} ready
 * @property {boolean} away
 * @property {Progress | null} game
 * @property {number | null} place
 * @property {{ won: boolean, time_ms: number, score: number } | null} finish
 * @property {{ points: number, provisional: boolean } | null} rating
 *
 * @typedef {object} Race
 * @property {string} id
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {boolean} daily
 * @property {boolean} public
 * @property {boolean} rated
 * @property {"outage" | "too_few" | null} called_off
 * @property {string | null} maker
 * @property {number} time_limit_s
 * @property {number | null} starts_in_ms
 * @property {boolean} provisional
 * @property {string | null} rematch
 * @property {Racer[]} racers
 *
 * @typedef {object} LiveFrame
 * @property {"live"} type
 * @property {(Progress & { watching: number })[]} games
 * @property {{ id: string, daily: boolean, public: boolean, racers: number, watching: number }[]} races
 *
 * @typedef {object} StandingsFrame
 * @property {"standings"} type
 * @property {string} date
 * @property {{ playing: number, finished: number }} turnout
 * @property {Progress[]} playing
 * @property {Entry[]} leaders
 * @property {Entry[]} score_leaders
 *
 * @typedef {object} Outlook
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {number | null} undo How many moves back a winnable position lies.
 *
 * @typedef {Outlook & { type: "outlook", seq: number }} OutlookFrame
 * @typedef {Outlook & { type: "hint", id: string, card: string | null, to: string | null,
 *   needs_autoplay_off: boolean }} HintFrame
 *
 * @typedef {{ type: "events", events: GameEvent[], game: Progress }} EventsFrame
 * @typedef {{ type: "refused", id: string | null, code: string, message: string }} RefusedFrame
 * @typedef {StateFrame | EventsFrame | RefusedFrame | StandingsFrame | HintFrame | OutlookFrame
 *   | LiveFrame | { type: "race", race: Race } | (Opening & { type: "dealt" })
 *   | { type: "audience", watching: number } | { type: "boards_changed", rulings: number }} Frame
 */

export {};
