/** @import { Progress } from "../net/frames.js" */
/** @import { Step } from "../rules/game.js" */

import { make } from "../dom.js";
import { interpolate, ngettext } from "../i18n.js";
import { modeOf } from "../modes.js";
import { GameLink } from "../net/game-link.js";
import { gameSocket } from "../net/socket.js";
import { applyAppearance } from "../settings.js";
import { endingText } from "../table/endings.js";
import { Table } from "../table/table.js";
import { findVariant, isClassic } from "../variants.js";
import { cardsHomeBar, displayName, movesText } from "../widgets/rows.js";
import { formatTime } from "../widgets/time-format.js";

/** A small table that shows someone's live game as part of a page. */
export class MiniTable {
  #stats = make("span", {});
  #note = make("p", { class: "screen-note" });
  #table;
  #faceDown;
  #timer = setInterval(() => this.#drawStats(), 500);

  /**
   * @param {HTMLElement} parent
   * @param {Progress} game
   * @param {() => void} onChange
   * @param {boolean} faceDown Whether to hide the cards even if this viewer may see them.
   */
  constructor(parent, game, onChange = () => {}, faceDown = false) {
    this.#faceDown = faceDown;
    const name = make("a", { href: `/games/${game.id}` }, displayName(game.player));
    const root = make("div", {
      class: "table",
      role: "group",
      "aria-label": displayName(game.player),
    });
    this.element = make(
      "div",
      { class: "screen", "data-game": game.id },
      make("p", { class: "screen-head" }, name, this.#stats),
      make("div", { class: "screen-stage" }, root, this.#note),
    );
    parent.append(this.element);
    this.#table = new Table(root, findVariant(game.variant));
    applyAppearance(this.#table);
    this.link = new GameLink(
      { type: "state", game: { ...game, autoplay: true, deal: null }, layout: null, events: [] },
      {
        onChange: (steps) => {
          this.#draw(steps);
          onChange();
        },
        onRefusal: () => {},
        onAdvice: () => {},
      },
      false,
      gameSocket(game.id),
    );
    this.#draw([]);
  }

  get sealed() {
    return this.#faceDown || this.link.sealed;
  }

  destroy() {
    clearInterval(this.#timer);
    this.link.close();
    this.#table.destroy();
    this.element.remove();
  }

  /** @param {Step[]} steps */
  #draw(steps) {
    const { game, progress } = this.link;
    if (game && !this.#faceDown) this.#table.show(game.position.board, steps);
    else this.#table.showFaceDown(progress.cards_home);
    if (this.link.closedBecause) this.#note.textContent = this.link.closedBecause;
    else if (this.sealed) this.#note.replaceChildren(...sealedNote(progress));
    else this.#note.textContent = endingText(progress);
    this.#drawStats();
  }

  #drawStats() {
    const { progress, clock: time } = this.link;
    const stats = [
      ...(isClassic(this.link.variant) ? [] : [this.link.variant.name]),
      interpolate(ngettext("%(count)s home", "%(count)s home", progress.cards_home), {
        count: progress.cards_home,
      }),
      movesText(progress.moves),
      formatTime(time.elapsedMs),
    ];
    this.#stats.textContent = stats.join(" · ");
  }
}

/** @param {Progress} progress */
function sealedNote({ kind, cards_home }) {
  const { sealedNote: note, sharedDealPage: href } = modeOf({ kind });
  const why = href ? make("a", { href }, note) : make("span", {}, note);
  return [
    why,
    cardsHomeBar(cards_home),
    make(
      "span",
      {},
      interpolate(
        ngettext("%(count)s of 52 cards is home.", "%(count)s of 52 cards are home.", cards_home),
        { count: cards_home },
      ),
    ),
  ];
}
