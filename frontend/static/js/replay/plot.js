import { make, makeSvg } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { DECK } from "../rules/cards.js";
import { formatFinalTime, formatTime } from "../widgets/time-format.js";

/**
 * @typedef {[atMs: number, cardsHome: number]} ProgressPoint
 * @typedef {{ label: string, marks: ProgressPoint[] }} Series
 */

const WIDTH = 1000;
const COLOURS = 6;

/** Cards home over time, a line for each game. */
export class Plot {
  #endMs = 1;
  #now = makeSvg("path", { class: "plot-now" });
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(atMs: number) => void} onClick
   */
  constructor(root, onClick = () => {}) {
    this.#root = root;
    root.addEventListener("click", ({ clientX, target }) => {
      const box = target instanceof Element && target.closest("svg")?.getBoundingClientRect();
      if (box) onClick(((clientX - box.left) / box.width) * this.#endMs);
    });
  }

  /** @param {Series[]} games */
  draw(games) {
    this.#endMs = Math.max(1, ...games.map(({ marks }) => marks.at(-1)?.[0] ?? 0));
    const lines = games.map(({ marks }, at) => {
      const steps = marks.map(([ms, home]) => `H${this.#x(ms)}V${DECK.length - home}`);
      return makeSvg("path", {
        class: at < COLOURS ? `series-${at}` : "series-rest",
        d: `M0 ${DECK.length}${steps.join("")}`,
      });
    });
    const picture = {
      viewBox: `0 -1 ${WIDTH} ${DECK.length + 2}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": interpolate(gettext("Cards home over time. %(games)s"), {
        games: games.slice(0, COLOURS).map(summary).join(" "),
      }),
    };
    const legend = games
      .slice(0, COLOURS)
      .map(({ label }, at) => make("bdi", { class: `series-${at}` }, label));
    this.#root.replaceChildren(
      makeSvg("svg", picture, ...lines.reverse(), this.#now),
      make(
        "figcaption",
        {},
        make("span", {}, gettext("Cards home")),
        ...legend,
        make("span", {}, formatTime(this.#endMs)),
      ),
    );
  }

  /** @param {number} atMs */
  pointAt(atMs) {
    this.#now.setAttribute("d", `M${this.#x(atMs)} -1v${DECK.length + 2}`);
  }

  /** @param {number} atMs */
  #x(atMs) {
    return ((atMs / this.#endMs) * WIDTH).toFixed(1);
  }
}

/** @param {Series} series */
function summary({ label, marks }) {
  const [atMs = 0, home = 0] = marks.at(-1) ?? [];
  return interpolate(gettext("%(name)s: %(cards)s after %(time)s."), {
    name: label,
    cards: home,
    time: formatFinalTime(atMs),
  });
}
