/** @import { Fact, Status, StoppedBecause } from "../rules/game.js" */

/**
 * The frames that the server sends, with the fields that the pages use.
 * `tests/system/test_frame_types.py` compares them with the schemas and with real frames.
 *
 * @typedef {{ id: string, name: string, bot: boolean }} Player
 * @typedef {Fact & { seq: number, at_ms: number, id?: string }} GameEvent
 *
 * @typedef {object} Progress
 * @property {string} id
 * @property {Player} player
 * @property {string} kind The key of its mode.
 * @property {string} [variant] The key of its variant. Without one, it is classic FreeCell.
 * @property {Status} status
 * @property {StoppedBecause} [stopped_because]
 * @property {number} seq
 * @property {number} elapsed_ms
 * @property {boolean} [paused]
 * @property {number} [paused_ms] The length of the pauses that are over.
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
 * @property {Progress & { autoplay: boolean, deal: number | null, strict?: boolean,
 *   difficulty?: string | null, deadline_ms?: number | null }} game
 * @property {string[][] | null} layout The columns at the start.
 * @property {(string | null)[] | null} [layout_cells] The cells at the start.
 * @property {Record<string, number> | null} [layout_home] Each suit's top rank at the start.
 * @property {GameEvent[]} events
 * @property {boolean} [is_player] Whether the viewer is the player. Only on the game's socket.
 *
 * @typedef {object} Ghost
 * @property {"leader" | "median" | "own_best" | "shared"} role
 * @property {Player} player
 * @property {string} game
 * @property {number} moves
 * @property {[number, number][]} pace Its progress: cards home over time.
 *
 * @typedef {{ name: string, pace: [number, number][] }} ComputerRival
 *
 * @typedef {object} InitialState Everything that a game's page needs to start.
 * @property {string} url
 * @property {string} title
 * @property {string} [companion] The module that draws beside the table, from `js/`.
 * @property {"time" | "moves" | "score"} [ranked_by] Without it, time.
 * @property {{ url: string, fields: Record<string, string> }} [fresh_try]
 * @property {string} [race]
 * @property {{ id: string, started_at: string, time_limit_s: number | null }} [tournament]
 * @property {StateFrame} state
 * @property {Ghost[]} [ghosts]
 * @property {ComputerRival[]} [computer_rivals]
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {"scheduled" | "running" | "finished"} phase
 * @property {string} opens_at
 * @property {string} closes_at
 * @property {number} entrants
 * @property {number | null} deals Null for an arena.
 * @property {"time" | "moves" | "score" | null} by Null for an arena.
 * @property {boolean} blind
 * @property {boolean} cancelled
 * @property {Player | null} organiser
 *
 * @typedef {object} GameCell
 * @property {number} number
 * @property {string} game
 * @property {"won" | "lost" | "held" | "removed"} outcome
 * @property {number} time_ms
 * @property {number} moves
 * @property {number} points
 *
 * @typedef {object} Standing
 * @property {number | null} rank Null while a blind tournament is running.
 * @property {Player} player
 * @property {number} wins
 * @property {number} time_ms
 * @property {number} moves
 * @property {number} points
 * @property {GameCell[]} results
 *
 * @typedef {object} TournamentFrame
 * @property {"standings"} type
 * @property {Tournament} tournament
 * @property {number} total
 * @property {boolean} provisional
 * @property {Standing[]} entries
 * @property {Standing | null} me
 * @property {Progress[]} playing
 *
 * @typedef {{ type: "place", rank: number | null, total: number, closes_at: string }} PlaceFrame
 *
 * @typedef {object} Racer
 * @property {Player} player
 * @property {boolean} ready
 * @property {boolean} away
 * @property {Progress | null} game
 * @property {number | null} place
 * @property {"left_club" | "disqualified" | "not_counted" | null} unplaced_because
 * @property {{ won: boolean, time_ms: number, score: number } | null} finish
 * @property {{ points: number, provisional: boolean } | null} rating
 * @property {{ points: number, provisional: boolean, change: number } | null} rating_change
 *
 * @typedef {object} Race
 * @property {string} id
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {boolean} daily
 * @property {boolean} public
 * @property {boolean} by_site
 * @property {boolean} rated
 * @property {"outage_timing" | "long_outage" | null} unrated_because
 * @property {"outage" | "too_few" | null} called_off
 * @property {string | null} maker The host's id.
 * @property {boolean} host_plays
 * @property {number} time_limit_s
 * @property {string | null} starts_at
 * @property {number | null} starts_in_ms In the lobby, only a scheduled race has one.
 * @property {boolean} provisional
 * @property {string | null} rematch
 * @property {Racer[]} racers
 *
 * @typedef {object} ChangesFrame What has changed in a race since the previous frame.
 * @property {"changes"} type
 * @property {object} race
 * @property {number} size
 * @property {Record<number, object>} racers
 * @property {[index: number, seq: number, moves: number, home: number, score: number][]} counters
 *
 * @typedef {object} LiveFrame
 * @property {"live"} type
 * @property {(Progress & { watching: number })[]} games
 * @property {{ id: string, name: string | null, variant: string, daily: boolean, public: boolean,
 *   racers: number, watching: number }[]} races
 *
 * @typedef {object} StandingsFrame
 * @property {"standings"} type
 * @property {string} date
 * @property {{ playing: number, finished: number }} turnout
 * @property {Progress[]} playing
 * @property {Entry[]} leaders
 * @property {Entry[]} score_leaders
 *
 * @typedef {object} WinnableResult
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {number | null} undo How many moves to undo to reach a winnable position.
 *
 * The winnable check is called "outlook" on the wire.
 * @typedef {WinnableResult & { type: "outlook", seq: number }} WinnableFrame
 * @typedef {WinnableResult & { type: "hint", id: string, card: string | null,
 *   to: string | null, needs_autoplay_off: boolean }} HintFrame
 *
 * @typedef {WinnableResult["verdict"]} Verdict
 * @typedef {{ moves: { card: string, to: string }[], autoplay: boolean }} Line
 *
 * @typedef {object} AnalysisFrame
 * @property {"analysis"} type
 * @property {string} id
 * @property {boolean} done
 * @property {Verdict} verdict
 * @property {Line | null} line
 * @property {boolean} optimal
 * @property {{ card: string, to: string, verdict: Verdict }[]} moves
 *
 * @typedef {{ type: "events", events: GameEvent[], game: Progress }} EventsFrame
 * @typedef {{ type: "refused", id: string | null, code: string, message: string }} RefusedFrame
 * @typedef {StateFrame | EventsFrame | RefusedFrame | StandingsFrame | HintFrame | WinnableFrame
 *   | LiveFrame | ChangesFrame | { type: "race", race: Race } | (InitialState & { type: "dealt" })
 *   | TournamentFrame | PlaceFrame | AnalysisFrame | { type: "ready" }
 *   | { type: "inbox", unread: number }
 *   | { type: "audience", watching: number }
 *   | { type: "boards_changed", rulings: number, version?: string }} Frame
 */

export {};
