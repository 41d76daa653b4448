/** @import { Progress, Race } from "../net/frames.js" */
import { element, setText } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { Timeline } from "../replay/timeline.js";
import { newGame } from "../rules/game.js";
import { MiniTable } from "../watch/mini-table.js";
import { displayName } from "../widgets/rows.js";
import { gapBetween } from "./gap.js";

// A lead of so many cards fills the bar.
const FULL_LEAD = 26;

/** The two boards of a race, side by side, and the gap between them. */
export class Duel {
  #tables;
  /** @type {Map<MiniTable, Timeline>} */
  #timelines = new Map();

  /** @param {Progress[]} games From left to right. */
  constructor(games) {
    this.#tables = games.map((game) => new MiniTable(element("boards"), game));
  }

  /** @param {Race} race */
  draw(race) {
    const gap = gapBetween(this.#tables.map((table) => this.#runner(table)));
    const firsts = race.racers.filter(({ place }) => place === 1);
    const winner = firsts.length === 1 ? firsts[0]?.player : undefined;
    const leader = gap ? this.#tables[gap.side]?.link.progress.player : undefined;
    const parts = [];
    if (winner) parts.push(interpolate(gettext("%(name)s wins"), { name: displayName(winner) }));
    else if (race.called_off) parts.push(gettext("Called off"));
    else if (!leader) parts.push(gettext("Level"));
    else parts.push(interpolate(gettext("%(name)s leads"), { name: displayName(leader) }));
    // Once there is a winner, only the time between two wins is of interest.
    if (gap && (!winner || (winner.id === leader?.id && !gap.cards))) parts.push(...amounts(gap));
    setText("gap", parts.join(" · "));
    const lead = gap ? Math.min(1, gap.cards / FULL_LEAD) * (gap.side ? 1 : -1) : 0;
    element("gap-bar").style.setProperty("--lead", String(lead));
    for (const { element: screen, link } of this.#tables)
      screen.classList.toggle("is-ahead", link.progress.player.id === (winner ?? leader)?.id);
  }

  destroy() {
    for (const table of this.#tables) table.destroy();
  }

  /** @param {MiniTable} table */
  #runner(table) {
    const { game, events, progress, clock } = table.link;
    if (game && !this.#timelines.has(table))
      this.#timelines.set(table, new Timeline(newGame(game.start.board, game.autoplay)));
    const timeline = this.#timelines.get(table);
    timeline?.extend(events);
    return { progress, elapsedMs: clock.elapsedMs, pace: timeline?.progress() ?? [] };
  }
}

/** @param {{ cards: number, ms: number | null }} gap */
function* amounts({ cards, ms }) {
  if (cards)
    yield interpolate(ngettext("%(count)s card ahead", "%(count)s cards ahead", cards), {
      count: cards,
    });
  if (ms === null) return;
  // Between two wins, a tenth can decide it.
  const digits = cards ? 0 : 1;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const seconds = (ms / 1000).toLocaleString(document.documentElement.lang, format);
  yield interpolate(gettext("%(seconds)s s ahead"), { seconds });
}
