/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Game } from "../../rules/game.js" */
import { element, write } from "../../dom.js";
import { cardsHome } from "../../rules/board.js";
import { runLimit } from "../../rules/moves.js";
import { keep, recall } from "../../storage.js";
import { choose, setting } from "../settings.js";

const TIPS_SHOWN = "tips shown";
const LASTS_MOVES = 3;

/** @type {{ due: (game: Game) => boolean, text: string }[]} */
const TIPS = [
  { due: () => true, text: "Tap or drag a card. Build down in alternating colours." },
  {
    due: ({ position }) => runLimit(position.board) < 4,
    text: "Full cells shorten the run that you can move at once.",
  },
  {
    due: ({ position, autoplay }) => autoplay && cardsHome(position.board) > 0,
    text: "Cards that are needed no more go home by themselves.",
  },
  {
    due: ({ position }) => position.moves >= 10,
    text: "Wrong place? Tap the card again. Undo is always free.",
  },
];

/** A few pointers in a newcomer's first game. Each is shown once, and stands in nobody's way. */
export class Tips {
  /** @type {Set<number>} */
  #shown = new Set([recall(TIPS_SHOWN) ?? []].flat());
  /** @type {number | null} */
  #untilSeq = null;
  #link;

  /** @param {GameLink} link */
  constructor(link) {
    this.#link = link;
    element("no-tips").addEventListener("click", () => {
      choose("tips", "false");
      this.draw();
    });
  }

  draw() {
    const { game, seq } = this.#link;
    if (game?.status === "won" && setting("tips") === "true") choose("tips", "false");
    const wanted = game?.status === "playing" && setting("tips") === "true";
    if (wanted && seq >= (this.#untilSeq ?? 0)) this.#showNext(game, seq);
    element("tip").hidden = !wanted || this.#untilSeq === null;
  }

  /**
   * @param {Game} game
   * @param {number} seq
   */
  #showNext(game, seq) {
    const next = TIPS.findIndex(({ due }, at) => !this.#shown.has(at) && due(game));
    this.#untilSeq = next < 0 ? null : seq + LASTS_MOVES;
    if (next < 0) return;
    write("tip-text", TIPS[next]?.text ?? "");
    keep(TIPS_SHOWN, [...this.#shown.add(next)]);
  }
}
