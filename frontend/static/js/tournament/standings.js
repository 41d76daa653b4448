/** @import { GameCell, Standing, Tournament } from "../net/frames.js" */
import { element, make } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { isOnPodium } from "../race/order.js";
import {
  displayName,
  movesText,
  nameElement,
  row,
  updateRows,
  valueCell,
} from "../widgets/rows.js";
import { formatFinalTime, formatTime } from "../widgets/time-format.js";

/**
 * @param {Tournament} tournament
 * @param {Standing[]} entries
 * @param {Standing | null} own It is added at the end if it is not among the entries.
 */
export function drawStandings(tournament, entries, own) {
  const isOwn = (/** @type {Standing} */ { player }) => player.id === own?.player.id;
  const shown = own && !entries.some(isOwn) ? [...entries, own] : entries;
  updateRows(
    "entries",
    shown.map((entry) => standingRow(tournament, entry, isOwn(entry))),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Standing[]} entries
 */
export function drawPodium(tournament, entries) {
  const decided = tournament.phase === "finished" && !tournament.cancelled;
  const achieved = (/** @type {Standing} */ { wins, points }) =>
    (tournament.by === "score" ? points : wins) > 0;
  const steps = (decided ? entries.filter(achieved) : [])
    .filter(({ rank }) => isOnPodium(rank))
    .map((entry) =>
      make(
        "li",
        { "data-rank": entry.rank ?? "" },
        make("a", { href: profileUrl(entry) }, nameElement(entry.player)),
        make("span", {}, summary(tournament, entry)),
        make("b", {}, String(entry.rank)),
      ),
    );
  element("outcome").hidden = steps.length === 0;
  element("podium").replaceChildren(...steps);
}

/**
 * @param {Tournament} tournament
 * @param {Standing[]} entries
 */
export const standingsText = (tournament, entries) =>
  [
    tournament.name,
    ...entries.map(
      (entry) => `${entry.rank}. ${displayName(entry.player)} · ${summary(tournament, entry)}`,
    ),
    `${location.origin}/tournaments/${tournament.id}`,
  ].join("\n");

/** @param {Standing} entry */
const profileUrl = ({ player }) => `/players/${encodeURIComponent(player.name)}`;

/** @param {number} count */
const pointsText = (count) =>
  interpolate(ngettext("%(count)s point", "%(count)s points", count), { count });

/**
 * @param {Tournament} tournament
 * @param {Standing} entry
 */
function summary({ by }, { wins, time_ms, moves, points }) {
  if (by === null || by === "score") return pointsText(points);
  const winsText = interpolate(ngettext("%(count)s win", "%(count)s wins", wins), { count: wins });
  if (wins === 0) return winsText;
  return `${winsText}, ${by === "time" ? formatFinalTime(time_ms) : movesText(moves)}`;
}

/**
 * @param {Tournament} tournament
 * @param {Standing} entry
 * @param {boolean} isOwn
 */
function standingRow(tournament, entry, isOwn) {
  const { rank, player, wins, time_ms, moves, points } = entry;
  const totals = { time: formatFinalTime(time_ms), moves, score: points };
  const total = tournament.by === null ? points : totals[tournament.by];
  const name = nameElement(player);
  return row(player.id, isOwn, [
    make("td", { class: "rank", "data-rank": wins ? (rank ?? "") : "" }, String(rank ?? "?")),
    make(
      "td",
      { class: "name" },
      make("div", { class: "entrant" }, name, cells(tournament, entry)),
    ),
    valueCell(wins),
    valueCell(wins === 0 && points === 0 ? "—" : total),
  ]);
}

/**
 * A set has a cell for each deal, played or not, so that the rows line up.
 * @param {Tournament} tournament
 * @param {Standing} entry
 */
function cells(tournament, { results }) {
  if (tournament.deals === null) {
    const links = results.map((cell) => cellLink(tournament, cell));
    return make("span", { class: "cells narrow-cells" }, ...links);
  }
  const all = Array.from({ length: tournament.deals }, (_, index) => {
    const cell = results.find(({ number }) => number === index + 1);
    return cell ? cellLink(tournament, cell) : make("span", {});
  });
  return make("span", { class: "cells" }, ...all);
}

/**
 * @param {Tournament} tournament
 * @param {GameCell} cell
 */
function cellLink({ by }, { number, game, outcome, time_ms, moves, points }) {
  const figure = String(by === "time" ? formatTime(time_ms) : by === "moves" ? moves : points);
  const [text, meaning] = {
    won: [figure, gettext("Deal %(number)s: won, %(figure)s")],
    lost: [by === "score" ? figure : "×", gettext("Deal %(number)s: not won")],
    held: ["?", gettext("Deal %(number)s: held for review")],
    removed: ["–", gettext("Deal %(number)s: not counted")],
  }[outcome];
  const label = interpolate(meaning ?? "", { number, figure });
  const onAStreak = by === null && points > 2;
  const attributes = {
    href: `/games/${game}?at=0`,
    title: label,
    "aria-label": label,
    "data-outcome": onAStreak ? "streak" : outcome,
  };
  return make("a", attributes, text ?? "");
}
