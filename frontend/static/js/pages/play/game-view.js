/** @import { Opening } from "../../net/frames.js" */
/** @import { Action, Step } from "../../rules/game.js" */
/** @import { Refusal } from "../../rules/moves.js" */

import { afterPaint, element } from "../../dom.js";
import { modeOf } from "../../modes.js";
import { GameLink } from "../../net/game-link.js";
import { newGame } from "../../rules/game.js";
import { celebrate } from "../../table/celebration.js";
import { LaidTable } from "../laid-table.js";
import { Replay } from "../replay/replay.js";
import { Coach } from "./coach.js";
import { Controls } from "./controls.js";
import { Ending } from "./ending.js";
import { raceGhosts } from "./ghosts.js";
import { Rivals } from "./rivals.js";
import { Status } from "./status.js";
import { Tips } from "./tips.js";

/** A game's page: for its player, for a spectator, and afterwards as a replay. */
export class GameView {
  #isPlayer = element("game").dataset.role === "player";
  #replay = new Replay((steps) => this.#draw(steps));
  #ending = new Ending(this.#replay);
  /** @type {GameLink | undefined} */
  #link;
  /** @type {Coach | undefined} */
  #coach;
  /** @type {{ draw: () => void }[]} */
  #parts = [this.#ending];
  #drawParts = afterPaint(() => {
    for (const part of this.#parts) part.draw();
  });
  #laid;

  constructor() {
    this.#laid = new LaidTable(
      this.#isPlayer
        ? {
            mayPlay: () => this.#link?.game?.status === "playing",
            move: (move) => this.#link?.act({ type: "move", ...move }),
            undo: () => this.#link?.act({ type: "undo" }),
            refuse: (refusal, card) => this.#refuse(refusal, card),
          }
        : null,
    );
  }

  /** @param {Opening} opening */
  open({ state, title, race }) {
    const { table, voice } = this.#laid;
    const link = new GameLink(
      state,
      {
        changed: (news) => this.#hear(link, news),
        refused: (refusal, action) => this.#refuse(refusal, cardOf(action)),
        advised: (frame) => this.#coach?.hear(frame),
      },
      this.#isPlayer,
    );
    this.#link = link;
    this.#parts.push(new Status(link, this.#replay, title));
    if (this.#isPlayer) this.#parts.push(new Controls(link, voice), new Tips(link));
    if (this.#isPlayer && state.game.status === "playing") {
      if (race) this.#parts.push(new Rivals(link, race));
      else if (modeOf(state.game).ghosts) raceGhosts(link);
    }
    if (document.getElementById("hint")) {
      this.#coach = new Coach(
        link,
        (move) => table.suggest(move),
        (refusal) => this.#refuse(refusal),
      );
      this.#parts.push(this.#coach);
    }
    this.#hear(link, []);
    for (const part of this.#parts) part.draw();
    this.#replay.seek(new URLSearchParams(location.search).get("at"));
    if (this.#isPlayer && link.game?.status === "playing")
      voice.say(element("how").textContent ?? "");
  }

  /**
   * @param {GameLink} link
   * @param {Step[]} news
   */
  #hear(link, news) {
    const { confirmed, events, progress, pending } = link;
    element("game").dataset.saved = String(pending.length === 0);
    if (confirmed && (confirmed.status !== "playing" || !this.#isPlayer)) {
      this.#replay.follow(newGame(confirmed.dealt.board, true), events);
    }
    if (confirmed && confirmed.status !== "playing") this.#ending.show(progress);
    this.#draw(this.#replay.atEnd ? news : []);
  }

  /** @param {Step[]} steps */
  #draw(steps) {
    const { table } = this.#laid;
    const game = this.#replay.moment?.game ?? this.#link?.game;
    if (game) table.show(game.position.board, steps);
    else if (this.#link) table.showFaceDown(this.#link.progress.cards_home);
    this.#laid.tell(steps);
    if (steps.at(-1)?.game.status === "won") celebrate(table);
    this.#drawParts();
  }

  /**
   * @param {Refusal} refusal
   * @param {string} [card]
   */
  #refuse({ code, message }, card) {
    if (code === "suspended" && this.#link?.game?.status === "playing") location.assign("/notices");
    this.#laid.callout.show(message, card);
    this.#laid.voice.say(message);
    this.#laid.sounds.refuse();
  }
}

/** @param {Action} [action] */
const cardOf = (action) => (action?.type === "move" ? action.card : undefined);
