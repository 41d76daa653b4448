/** @import { Standing, TournamentFrame } from "../net/frames.js" */
import { element, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { fetchEntries } from "./entries.js";
import { drawStandings } from "./standings.js";

const PAGE_MS = 8000;
const MAX_ROWS_PER_PAGE = 20;

/** The projector's standings. Nobody scrolls them, so they turn their own pages. */
export class ProjectorPages {
  /** @type {TournamentFrame | undefined} */
  #latest;
  /** @type {{ offset: number, entries: Standing[] } | null} Null on the first page, which is live. */
  #page = null;
  #fittingRows = 0;

  constructor() {
    setInterval(() => this.#turn(), PAGE_MS);
    new ResizeObserver(() => this.#hideOverflow()).observe(element("standings"));
  }

  /** @param {TournamentFrame} latest */
  draw(latest) {
    this.#latest = latest;
    drawStandings(latest.tournament, this.#page?.entries ?? latest.entries, null);
    this.#hideOverflow();
  }

  /** A row that would be cut off is left for the next page. */
  #hideOverflow() {
    const { bottom } = element("standings").getBoundingClientRect();
    const rows = [...element("entries").children];
    const cut = rows.findIndex((row, at) => at > 0 && row.getBoundingClientRect().bottom > bottom);
    this.#fittingRows = cut < 0 ? rows.length : cut;
    for (const [at, row] of rows.entries()) row.classList.toggle("cut", at >= this.#fittingRows);
    const offset = this.#page?.offset ?? 0;
    const range = { first: offset + 1, last: offset + this.#fittingRows };
    const isPart = this.#fittingRows > 0 && this.#fittingRows < (this.#latest?.total ?? 0);
    setText("shown-rows", isPart ? interpolate(gettext("(%(first)s to %(last)s)"), range) : "");
  }

  async #turn() {
    if (!this.#latest) return;
    const { tournament, total } = this.#latest;
    const offset = (this.#page?.offset ?? 0) + this.#fittingRows;
    const entries =
      offset > 0 && offset < total
        ? await fetchEntries(tournament.id, MAX_ROWS_PER_PAGE, offset).catch(() => [])
        : [];
    this.#page = entries.length > 0 ? { offset, entries } : null;
    this.draw(this.#latest);
  }
}
