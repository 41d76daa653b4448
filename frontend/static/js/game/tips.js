/** @import { GameLink } from "../net/game-link.js" */
/** @import { Game } from "../rules/game.js" */
import { element, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { cardsHome } from "../rules/board.js";
import { runLimit } from "../rules/moves.js";
import { saveSetting, setting } from "../settings.js";
import { loadLocal, saveLocal } from "../storage.js";

const TIPS_SHOWN = "tips shown";
const MOVES_PER_TIP = 3;

/** @type {{ due: (game: Game) => boolean, text: string }[]} */
const TIPS = [
  {
    due: ({ position }) => !position.board.variant.builds_in_suit,
    text: gettext("Tap or drag a card. Build down in alternating colours."),
  },
  {
    due: ({ position }) => runLimit(position.board) < position.board.variant.cells,
    text: gettext("Full cells shorten the run that you can move at once."),
  },
  {
    due: ({ position, autoplay }) => autoplay && cardsHome(position.board) > 0,
    text: gettext("Cards that are no longer needed go home by themselves."),
  },
  {
    due: ({ position, strict }) => !strict && position.moves >= 10,
    text: gettext("Wrong place? Tap the card again. Undo is always free."),
  },
];

/** A few tips in a new player's first game. Each is shown once, and none blocks play. */
export class Tips {
  /** @type {Set<number>} */
  #shown = new Set([loadLocal(TIPS_SHOWN) ?? []].flat());
  /** @type {number | null} */
  #untilSeq = null;
  #link;

  /** @param {GameLink} link */
  constructor(link) {
    this.#link = link;
    element("no-tips").addEventListener("click", () => {
      saveSetting("tips", "false");
      this.draw();
    });
  }

  draw() {
    const { game, seq } = this.#link;
    if (game?.status === "won" && setting("tips") === "true") saveSetting("tips", "false");
    const hasRoom = game?.status === "playing" && element("reminder").hidden;
    const wanted = hasRoom && setting("tips") === "true";
    if (wanted && seq >= (this.#untilSeq ?? 0)) this.#showNext(game, seq);
    element("tip").hidden = !wanted || this.#untilSeq === null;
  }

  /**
   * @param {Game} game
   * @param {number} seq
   */
  #showNext(game, seq) {
    const next = TIPS.findIndex(({ due }, at) => !this.#shown.has(at) && due(game));
    this.#untilSeq = next < 0 ? null : seq + MOVES_PER_TIP;
    if (next < 0) return;
    setText("tip-text", TIPS[next]?.text ?? "");
    saveLocal(TIPS_SHOWN, [...this.#shown.add(next)]);
  }
}
