/** @import { Entry, Frame, Progress, StandingsFrame } from "../net/frames.js" */

import { element, make, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { Socket } from "../net/socket.js";
import { cardsHomeBar, nameCell, row, updateRows, valueCell } from "../widgets/rows.js";
import { formatFinalTime, formatTime } from "../widgets/time-format.js";

const { date, me } = element("standings").dataset;
const byScore = typedElement("by-score", HTMLInputElement);

/** @type {StandingsFrame | undefined} */
let latest;
let receivedAt = 0;
/** @type {number | null} The clocks are frozen while the socket is down. */
let downSince = null;

new Socket("daily", receive, () => {
  downSince ??= performance.now();
});
element("order").addEventListener("change", draw);
setInterval(draw, 1000);

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type !== "standings" || !("date" in frame)) return;
  // Midnight has passed, and the rest of the page is about yesterday.
  if (frame.date !== date) return location.reload();
  [latest, receivedAt, downSince] = [frame, performance.now(), null];
  draw();
}

function draw() {
  if (!latest) return;
  for (const group of /** @type {const} */ (["playing", "finished"])) {
    setText(`${group}-count`, latest.turnout[group]);
    element(`${group}-panel`).hidden = latest.turnout[group] === 0;
  }
  setText("ranked-by", byScore.checked ? gettext("Score") : gettext("Time"));
  const leaders = byScore.checked ? latest.score_leaders : latest.leaders;
  updateRows("playing", latest.playing.map(playingRow));
  updateRows("leaders", leaders.map(leaderRow));
}

/** @param {Progress} game */
function playingRow({ id, player, cards_home, moves, elapsed_ms }) {
  return row(id, player.id === me, [
    nameCell(player, id),
    make("td", {}, cardsHomeBar(cards_home)),
    make("td", { class: "figure long" }, String(moves)),
    valueCell(formatTime(elapsed_ms + (downSince ?? performance.now()) - receivedAt)),
  ]);
}

/** @param {Entry} entry */
function leaderRow({ rank, player, game, time_ms, score }) {
  return row(game, player.id === me, [
    make("td", { class: "rank", "data-rank": rank }, String(rank)),
    nameCell(player, game),
    valueCell(byScore.checked ? score : formatFinalTime(time_ms)),
  ]);
}
