/** @import { Entry, Progress, StandingsFrame } from "../net/frames.js" */

import { element, make, typedElement } from "../dom.js";
import { Socket } from "../net/socket.js";
import { clock, finalTime } from "./clock.js";

const { date, me } = element("standings").dataset;
const byScore = typedElement("by-score", HTMLInputElement);

/** @type {StandingsFrame | undefined} */
let latest;
let heardAt = 0;

new Socket("daily", (frame) => {
  if (frame.type !== "standings") return;
  // Midnight has passed, and the rest of the page is about yesterday.
  if (frame.date !== date) return location.reload();
  [latest, heardAt] = [frame, performance.now()];
  draw();
});
element("order").addEventListener("change", draw);
setInterval(draw, 1000);

function draw() {
  if (!latest) return;
  element("playing-count").textContent = String(latest.turnout.playing);
  element("finished-count").textContent = String(latest.turnout.finished);
  const leaders = byScore.checked ? latest.score_leaders : latest.leaders;
  fill("playing", latest.playing.map(playingRow));
  fill("leaders", leaders.map(leaderRow));
}

/** @param {Progress} game */
function playingRow({ id, player, cards_home, moves, elapsed_ms }) {
  const home = `${cards_home} of 52 cards home`;
  return row(id, player.id, [
    make("td", { class: "name" }, make("a", { href: `/games/${id}` }, player.name)),
    make("td", {}, make("progress", { max: "52", value: `${cards_home}`, "aria-label": home })),
    figure(moves),
    figure(clock(elapsed_ms + performance.now() - heardAt)),
  ]);
}

/** @param {Entry} entry */
function leaderRow({ rank, player, game, won, time_ms, moves, score }) {
  return row(game, player.id, [
    make("td", { class: "rank" }, String(rank)),
    make("td", { class: "name" }, make("a", { href: `/games/${game}` }, player.name)),
    figure(won ? finalTime(time_ms) : "—"),
    figure(moves),
    figure(score),
  ]);
}

/** @param {string | number} value */
const figure = (value) => make("td", { class: "figure" }, String(value));

/**
 * @param {string} gameId
 * @param {string} playerId
 * @param {HTMLElement[]} cells
 */
const row = (gameId, playerId, cells) =>
  make("tr", { "data-game": gameId, class: playerId === me ? "mine" : "" }, ...cells);

/**
 * Only cells that differ are replaced, so that a link survives from press to release.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
function fill(id, rows) {
  const body = element(id);
  const shown = new Map([...body.children].map((old) => [old.getAttribute("data-game"), old]));
  for (const [index, fresh] of rows.entries()) {
    const kept = shown.get(fresh.getAttribute("data-game")) ?? fresh;
    for (const [column, cell] of [...fresh.children].entries()) {
      if (!kept.children[column]?.isEqualNode(cell)) kept.children[column]?.replaceWith(cell);
    }
    if (body.children[index] !== kept) body.insertBefore(kept, body.children[index] ?? null);
  }
  while (body.children.length > rows.length) body.lastElementChild?.remove();
  element(`${id}-table`).hidden = rows.length === 0;
  element(`${id}-empty`).hidden = rows.length > 0;
}
