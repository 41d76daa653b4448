/** @import { Frame, StateFrame } from "../net/frames.js" */
/** @import { GameListener } from "../net/game-link.js" */
/** @import { Move } from "../rules/moves.js" */
import { GameLink } from "../net/game-link.js";
import { gameSocket } from "../net/socket.js";

/**
 * @typedef {{ points: number, provisional: boolean, change?: number | null }} Rating
 *
 * @typedef {object} Started The answer to starting a try.
 * @property {StateFrame} state
 * @property {{ kind: "finish" | "rescue", moves: number, rating: number }} puzzle
 * @property {string} url
 * @property {string} title
 * @property {string} label
 * @property {boolean} first Whether it is the player's first try, which is rated.
 * @property {Judgement} judgement
 * @property {Rating} rating
 * @property {boolean} daily_waits Whether the puzzle of the day is new to the player.
 *
 * @typedef {object} Judgement The server's word on the stored moves.
 * @property {"right" | "wrong" | "solved"} standing
 * @property {number} moves_left
 * @property {number} undo
 * @property {boolean | null} solved Whether it was solved with no wrong move, once that is known.
 * @property {{ moves: Move[] } | null} solution
 *
 * @typedef {"asked" | "right" | "wrong" | "solved" | "shown"} Phase
 */

/** One game of a puzzle. The server judges its moves, so the answers never reach the page. */
export class PuzzleTry {
  /** @type {Judgement} */
  judgement;
  /** The latest move led back to an earlier position. */
  wentBack = false;
  /** Why the wrong move of a rescue loses, once that is worked out. */
  whyLost = "";

  /**
   * @param {Started} started
   * @param {Omit<GameListener, "onAdvice">} listener
   */
  constructor(started, listener) {
    this.started = started;
    this.judgement = started.judgement;
    const connect = gameSocket(started.state.game.id);
    this.link = new GameLink(
      started.state,
      { ...listener, onAdvice: () => {} },
      true,
      (onFrame, onDown) =>
        connect((frame) => {
          this.#noteJudgement(frame);
          onFrame(frame);
        }, onDown),
    );
  }

  /** @returns {Phase} */
  get phase() {
    const { standing, solution, moves_left } = this.judgement;
    if (standing === "solved") return "solved";
    if (solution) return "shown";
    const isTakenBack = this.link.pending.some(({ type }) => type === "undo");
    if (standing === "wrong" && !isTakenBack) return "wrong";
    return moves_left < this.started.puzzle.moves ? "right" : "asked";
  }

  get isRatingAtStake() {
    return this.started.first && this.judgement.solved === null;
  }

  get mayPlay() {
    return this.link.game?.status === "playing" && ["asked", "right"].includes(this.phase);
  }

  /** Also takes back the moves that a quick player made before the judgement came. */
  takeBackWrongMove() {
    const { link, judgement } = this;
    const ahead = link.pending.filter(({ type }) => type === "move").length;
    for (let left = judgement.undo + ahead; left > 0; left--) link.act({ type: "undo" });
  }

  /** The server answers with the solution. */
  giveUp() {
    if (this.link.game?.status === "playing") this.link.act({ type: "resign" });
  }

  /** @param {Frame & { judgement?: Judgement }} frame */
  #noteJudgement(frame) {
    if (!frame.judgement) return;
    const moved = frame.type === "events" && frame.events.at(-1)?.type === "moved";
    this.wentBack = moved && frame.judgement.moves_left === this.judgement.moves_left;
    this.judgement = frame.judgement;
  }
}
