/** @import { Frame, Standing, Tournament, TournamentFrame } from "../net/frames.js" */
import { element, embedded, setText } from "../dom.js";
import { Socket } from "../net/socket.js";
import { LeaderTables } from "../race/leader-tables.js";
import { countdownText } from "../tournament/countdown.js";
import { fetchAllEntries, fetchEntries, MAX_ROWS } from "../tournament/entries.js";
import { ProjectorPages } from "../tournament/projector-pages.js";
import { drawPodium, drawStandings, standingsText } from "../tournament/standings.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { connectFullScreen } from "../widgets/full-screen.js";
import { showLocalTime } from "../widgets/local-time.js";

const MORE_ROWS = 100;
const REFETCH_MS = 5000;
// The viewers of a large tournament should not all reload at the same moment.
const RELOAD_SPREAD_MS = 3000;

/** @type {{ tournament: Tournament, now: string }} */
const { tournament: atLoad, now } = embedded("tournament-data");
const clockOffset = Date.parse(now) - Date.now();
const isProjector = document.body.classList.contains("projector");
// Whoever runs the projector may have played a deal that others in the room have yet to play.
const leaderTables = new LeaderTables({ faceDown: isProjector });
const projectorPages = isProjector ? new ProjectorPages() : null;

/** @type {TournamentFrame | undefined} */
let latest;
/** @type {Standing[]} A frame has only the leaders. After "Show more", these come from the API. */
let fetched = [];
let fetchedIsStale = false;
let reloading = false;

if (document.getElementById("standings")) {
  new Socket(`tournaments/${atLoad.id}`, (frame) => {
    if (frame.type === "refused" && frame.code === "not_found") location.reload();
    else receive(frame);
  });
}
connectButtons();
tick();
setInterval(tick, 250);
setInterval(() => fetchedIsStale && fetchRows(fetched.length), REFETCH_MS);

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type !== "standings" || !("tournament" in frame)) return;
  // The server's page says why the viewer is out, and what they can still do.
  const isOut = Boolean(latest?.me) && !frame.me;
  latest = frame;
  fetchedIsStale = fetched.length > 0;
  draw();
  if (!reloading && (isOut || pageParts(frame.tournament) !== pageParts(atLoad))) {
    reloading = true;
    setTimeout(() => location.reload(), Math.random() * RELOAD_SPREAD_MS);
  }
}

/**
 * What the server wrote into the page, and no frame updates. After the close it lists the deals.
 * @param {Tournament} tournament
 */
function pageParts({ entrants: _, closes_at: __, opens_at, phase, organiser, ...terms }) {
  return JSON.stringify([terms, Date.parse(opens_at), phase === "finished" && !isProjector]);
}

function draw() {
  if (!latest) return;
  const { tournament, total, provisional, me } = latest;
  const [entries, isBlind] = [shownEntries(), tournament.blind && tournament.phase !== "finished"];
  drawPodium(tournament, entries);
  setText("entrant-count", total);
  element("blind-note").hidden = !isBlind;
  element("provisional").hidden = isBlind || !provisional;
  element("no-entrants").hidden = total > 0;
  document.getElementById("standings-tools")?.toggleAttribute("hidden", entries.length === 0);
  const hasAll = entries.length >= Math.min(total, MAX_ROWS);
  document.getElementById("show-more")?.toggleAttribute("hidden", hasAll);
  const closesAt = document.getElementById("closes-at");
  if (closesAt instanceof HTMLTimeElement) showLocalTime(closesAt, tournament.closes_at);
  tick();
  // Last, because the projector's page depends on the room that the rest leaves.
  if (projectorPages) projectorPages.draw(latest);
  else drawStandings(tournament, entries, me);
}

function shownEntries() {
  return fetched.length > 0 ? fetched : (latest?.entries ?? []);
}

function tick() {
  const tournament = latest?.tournament ?? atLoad;
  setText("countdown", countdownText(tournament, Date.now() + clockOffset));
  const { dataset } = element("tournament");
  if (dataset.phase !== tournament.phase) dataset.phase = tournament.phase;
  if (latest) leaderTables.show(tournament.phase === "running" ? latest.playing : []);
}

/** @param {number} limit */
async function fetchRows(limit) {
  fetchedIsStale = false;
  const entries = await fetchEntries(atLoad.id, Math.min(limit, MAX_ROWS)).catch(() => null);
  if (entries) fetched = entries;
  else fetchedIsStale = fetched.length > 0;
  draw();
}

/** The whole standings, even if the page shows only their top. */
function wholeText() {
  const [shown, total] = [shownEntries(), latest?.total ?? 0];
  if (shown.length >= total) return standingsText(atLoad, shown);
  return fetchAllEntries(atLoad.id, total).then((all) => standingsText(atLoad, all));
}

function connectButtons() {
  const [link, copyLink, copyStandings, showMore] = [
    "tournament-link",
    "copy-link",
    "copy-standings",
    "show-more",
  ].map((id) => document.getElementById(id));
  if (copyLink && link instanceof HTMLInputElement) connectCopyButton(copyLink, () => link.value);
  if (copyStandings) connectCopyButton(copyStandings, wholeText);
  showMore?.addEventListener("click", () => fetchRows(shownEntries().length + MORE_ROWS));
  connectFullScreen();
}
