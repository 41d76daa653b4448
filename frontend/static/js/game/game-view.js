/** @import { InitialState } from "../net/frames.js" */
/** @import { Connect } from "../net/game-link.js" */
/** @import { Action, Step } from "../rules/game.js" */
/** @import { Refusal } from "../rules/moves.js" */
/** @import { Variant } from "../rules/variants.js" */
/** @import { Hints } from "./hints.js" */

import { afterPaint, element, setText } from "../dom.js";
import { hasGhosts } from "../modes.js";
import { GameLink } from "../net/game-link.js";
import { gameSocket } from "../net/socket.js";
import { Replay } from "../replay/replay.js";
import { newGame } from "../rules/game.js";
import { keepSaved } from "../saved-tables.js";
import { celebrate } from "../table/celebration.js";
import { Controls } from "./controls.js";
import { showGhosts } from "./ghosts.js";
import { ResultPanel } from "./result-panel.js";
import { freshTryStarter } from "./start.js";
import { Status } from "./status.js";
import { TableView } from "./table-view.js";
import { Tips } from "./tips.js";

/** A game's page: for its player, for a spectator, and afterwards as a replay. */
export class GameView {
  #isPlayer = element("game").dataset.role === "player";
  #replay = new Replay((steps) => this.#draw(steps));
  #resultPanel = new ResultPanel(this.#replay);
  /** @type {GameLink | undefined} */
  #link;
  /** @type {Hints | undefined} */
  #hints;
  /** @type {{ draw: () => void }[]} */
  #parts = [this.#resultPanel];
  #drawParts = afterPaint(() => {
    for (const part of this.#parts) part.draw();
  });
  #tableView;

  constructor() {
    this.#tableView = new TableView(
      this.#isPlayer
        ? {
            mayPlay: () => this.#link?.game?.status === "playing" && !this.#link.game.paused,
            isStrict: () => Boolean(this.#link?.game?.strict),
            move: (move) => this.#link?.act({ type: "move", ...move }),
            undo: () => this.#link?.act({ type: "undo" }),
            refuse: (refusal, card) => this.#refuse(refusal, card),
          }
        : null,
    );
  }

  /**
   * Show the empty table of a game that has not been dealt yet.
   * @param {Variant} variant
   * @param {{ strict: boolean }} game
   */
  preview(variant, game) {
    this.#tableView.setVariant(variant, game);
  }

  /**
   * @param {InitialState} initialState
   * @param {Connect} connect
   */
  open(initialState, connect = gameSocket(initialState.state.game.id)) {
    const { state, title, ghosts, companion, fresh_try } = initialState;
    const { announcer } = this.#tableView;
    const link = new GameLink(
      state,
      {
        onChange: (steps) => this.#update(link, steps),
        onRefusal: (refusal, action) => this.#refuse(refusal, cardOf(action)),
        onAdvice: (frame) => this.#hints?.receive(frame),
      },
      this.#isPlayer,
      connect,
    );
    this.#link = link;
    if (this.#isPlayer) keepSaved(link, state, title);
    this.#tableView.setVariant(link.variant, state.game);
    this.#parts.push(new Status(link, this.#replay, initialState));
    if (this.#isPlayer) this.#parts.push(new Controls(link, announcer), new Tips(link));
    if (this.#isPlayer && state.game.status === "playing") {
      if (companion) this.#addCompanion(companion, link, initialState);
      else if (hasGhosts(state.game)) showGhosts(link, ghosts);
    }
    if (document.getElementById("hint")) this.#addHints(link);
    if (fresh_try) {
      this.offerFreshTry(
        freshTryStarter(fresh_try, (message) => this.#refuse({ code: "", message })),
      );
    }
    this.#update(link, []);
    for (const part of this.#parts) part.draw();
    this.#replay.seek(new URLSearchParams(location.search).get("at"));
    if (this.#isPlayer && link.game?.status === "playing") {
      announcer.say(`${element("how").textContent} ${element("place-keys").textContent}`);
    }
    return link;
  }

  /** @param {() => void} start */
  offerFreshTry(start) {
    element("fresh-try").hidden = false;
    element("fresh-try").addEventListener("click", start);
  }

  // Only some modes have the next two parts, so the daily's page does not load them.

  /**
   * Add what the game's mode draws beside the table, such as a race's rivals.
   * @param {string} module
   * @param {GameLink} link
   * @param {InitialState} initialState
   */
  async #addCompanion(module, link, initialState) {
    // Shown before it has text, so that no card moves when it gets some.
    element("lanes-box").hidden = false;
    setText("lanes-title", "…");
    const { accompany } = await import(`../${module}`);
    this.#add(accompany(link, initialState));
  }

  /** @param {GameLink} link */
  async #addHints(link) {
    const { Hints } = await import("./hints.js");
    const { table } = this.#tableView;
    this.#hints = new Hints(link, table.suggest.bind(table), (refusal) => this.#refuse(refusal));
    this.#add(this.#hints);
  }

  /** @param {{ draw: () => void }} part */
  #add(part) {
    this.#parts.push(part);
    part.draw();
  }

  /**
   * @param {GameLink} link
   * @param {Step[]} steps
   */
  #update(link, steps) {
    const { confirmed, events, progress, pending } = link;
    element("game").dataset.saved = String(pending.length === 0);
    if (confirmed && (confirmed.status !== "playing" || !this.#isPlayer)) {
      this.#replay.follow(newGame(confirmed.start.board, true), events);
    }
    if (confirmed && confirmed.status !== "playing") this.#resultPanel.show(progress);
    this.#draw(this.#replay.atEnd ? steps : []);
  }

  /** @param {Step[]} steps */
  #draw(steps) {
    const { table } = this.#tableView;
    const game = this.#replay.moment?.game ?? this.#link?.game;
    if (game) table.show(game.position.board, steps);
    else if (this.#link) table.showFaceDown(this.#link.progress.cards_home);
    // A replay that passes through a pause keeps its cards in view.
    const paused = Boolean(game?.paused) && this.#replay.atEnd;
    if (element("game").classList.contains("paused") !== paused) {
      element("game").classList.toggle("paused", paused);
      element("paused").hidden = !paused;
      table.root.inert = paused;
    }
    this.#tableView.announce(steps);
    if (steps.at(-1)?.game.status === "won") celebrate(table, element("ending"));
    this.#drawParts();
  }

  /**
   * @param {Refusal} refusal
   * @param {string} [card]
   */
  #refuse({ code, message }, card) {
    if (code === "suspended" && this.#link?.game?.status === "playing") location.assign("/inbox");
    this.#tableView.callout.show(message, card);
    this.#tableView.announcer.say(message);
    this.#tableView.sounds.refuse();
  }
}

/** @param {Action} [action] */
const cardOf = (action) => (action?.type === "move" ? action.card : undefined);
