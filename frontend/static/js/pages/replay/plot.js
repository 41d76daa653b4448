import { make, makeSvg } from "../../dom.js";
import { DECK } from "../../rules/cards.js";
import { clock, finalTime } from "../clock.js";

/**
 * @typedef {[atMs: number, cardsHome: number]} Mark
 * @typedef {{ label: string, marks: Mark[] }} Pace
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
   * @param {(atMs: number) => void} pointed
   */
  constructor(root, pointed = () => {}) {
    this.#root = root;
    root.addEventListener("click", ({ clientX, target }) => {
      const box = target instanceof Element && target.closest("svg")?.getBoundingClientRect();
      if (box) pointed(((clientX - box.left) / box.width) * this.#endMs);
    });
  }

  /** @param {Pace[]} paces */
  draw(paces) {
    this.#endMs = Math.max(1, ...paces.map(({ marks }) => marks.at(-1)?.[0] ?? 0));
    const lines = paces.map(({ marks }, at) => {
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
      "aria-label": `Cards home over time. ${paces.slice(0, COLOURS).map(summary).join(" ")}`,
    };
    const keys = paces
      .slice(0, COLOURS)
      .map(({ label }, at) => make("bdi", { class: `series-${at}` }, label));
    this.#root.replaceChildren(
      makeSvg("svg", picture, ...lines.reverse(), this.#now),
      make(
        "figcaption",
        {},
        make("span", {}, "Cards home"),
        ...keys,
        make("span", {}, clock(this.#endMs)),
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

/** @param {Pace} pace */
function summary({ label, marks }) {
  const [atMs = 0, home = 0] = marks.at(-1) ?? [];
  return `${label}: ${home} after ${finalTime(atMs)}.`;
}
