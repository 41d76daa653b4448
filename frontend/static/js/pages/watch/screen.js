/** @import { Progress } from "../../net/frames.js" */
/** @import { Step } from "../../rules/game.js" */

import { make } from "../../dom.js";
import { modeOf } from "../../modes.js";
import { GameLink } from "../../net/game-link.js";
import { Table } from "../../table/table.js";
import { clock } from "../clock.js";
import { applyLook } from "../look.js";
import { homeBar } from "../rows.js";

const ENDINGS = { playing: "", won: "Solved", resigned: "Resigned", expired: "Time ran out" };

/** Somebody's game, live, on a table that is one part of a page. */
export class Screen {
  #figures = make("span", {});
  #note = make("p", { class: "screen-note" });
  #table;
  #timer = setInterval(() => this.#drawFigures(), 500);

  /**
   * @param {HTMLElement} parent
   * @param {Progress} game
   * @param {() => void} changed
   */
  constructor(parent, game, changed = () => {}) {
    const name = make("a", { href: `/games/${game.id}` }, game.player.name);
    const cloth = make("div", { class: "table", role: "group", "aria-label": game.player.name });
    this.element = make(
      "div",
      { class: "screen", "data-game": game.id },
      make("p", { class: "screen-head" }, name, this.#figures),
      make("div", { class: "screen-stage" }, cloth, this.#note),
    );
    parent.append(this.element);
    this.#table = new Table(cloth);
    applyLook(this.#table);
    this.link = new GameLink(
      { type: "state", game: { ...game, autoplay: true, deal: null }, layout: null, events: [] },
      {
        changed: (news) => {
          this.#draw(news);
          changed();
        },
        refused: () => {},
        advised: () => {},
      },
      false,
    );
    this.#draw([]);
  }

  get sealed() {
    return this.link.sealed;
  }

  close() {
    clearInterval(this.#timer);
    this.link.close();
    this.element.remove();
  }

  /** @param {Step[]} news */
  #draw(news) {
    const { game, progress } = this.link;
    if (game) this.#table.show(game.position.board, news);
    else this.#table.showFaceDown(progress.cards_home);
    if (this.sealed) this.#note.replaceChildren(...sealedNote(progress));
    else this.#note.textContent = ENDINGS[progress.status];
    this.#drawFigures();
  }

  #drawFigures() {
    const { progress, clock: time } = this.link;
    const figures = [
      `${progress.cards_home} home`,
      `${progress.moves} moves`,
      clock(time.elapsedMs),
    ];
    this.#figures.textContent = figures.join(" · ");
  }
}

/** @param {Progress} progress */
function sealedNote({ kind, cards_home }) {
  const { inRaces, oneAttemptPerDay } = modeOf({ kind });
  const why =
    inRaces && !oneAttemptPerDay
      ? make("span", {}, "Sealed until your own game in this race has ended.")
      : make("a", { href: "/daily" }, "Sealed until your own attempt at today’s daily has ended.");
  return [why, homeBar(cards_home), make("span", {}, `${cards_home} of 52 cards are home.`)];
}
