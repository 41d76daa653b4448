/** @import { Frame, Race } from "../net/frames.js" */
import { element, typedElement, write } from "../dom.js";
import { Socket } from "../net/socket.js";
import { GameView } from "./play/game-view.js";
import { Room } from "./race/room.js";
import { connectCopy } from "./sharing.js";

const TITLE = document.title;
const TICK_MS = 100;
// Time to see that a rematch has been called, before the page goes there.
const REMATCH_NOTICE_MS = 2500;

// The table is loaded with the room, so that at the start only the cards are missing.
const view = new GameView();
const room = new Room();
const socket = new Socket(`races/${element("room-page").dataset.race}`, hear, () => {
  connected = false;
  tick();
});
const ticker = setInterval(tick, TICK_MS);

/** @type {Race | undefined} */
let race;
let startsAt = 0;
let connected = false;

connectCopy(element("copy-link"), () => location.origin + location.pathname);

element("press-start").addEventListener("click", startCountdown);

/**
 * Without reloading the page, since a host whose page is still loading at the start is left out.
 * @param {MouseEvent} click
 */
async function startCountdown(click) {
  click.preventDefault();
  const form = typedElement("room-buttons", HTMLFormElement);
  const body = new FormData(form, element("press-start"));
  // `form.action` would be the buttons of that name.
  const url = form.getAttribute("action") ?? "";
  const headers = { Accept: "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ message: "The server did not answer. Try again" }));
  write("room-fault", answer.message ? `${answer.message}.` : "");
}

/** @param {Frame} frame */
function hear(frame) {
  if (frame.type === "audience")
    write("room-watching", frame.watching ? `${frame.watching} watching` : "");
  if (frame.type === "race") follow(frame.race);
  if (frame.type !== "dealt" || race?.phase !== "running") return;
  socket.close();
  clearInterval(ticker);
  element("countdown").hidden = true;
  history.replaceState(null, "", frame.url);
  view.open(frame);
  element("table").focus({ preventScroll: true });
}

/** @param {Race} latest */
function follow(latest) {
  if (race && !race.rematch && latest.rematch) {
    element("rematch-called").hidden = false;
    setTimeout(() => location.assign(`/races/${latest.rematch}`), REMATCH_NOTICE_MS);
  }
  race = latest;
  connected = true;
  startsAt = performance.now() + (race.starts_in_ms ?? 0);
  const seat = race.racers.find(({ player }) => player.id === room.me);
  const playing = race.phase === "running" && seat?.game?.status === "playing";
  const seated = playing || (race.phase === "countdown" && Boolean(seat?.ready));
  element("room-page").hidden = seated;
  element("game").hidden = !seated;
  document.body.classList.toggle("at-table", seated);
  // Moves have been made somewhere else, so no cards will come from here.
  if (playing && seat?.game?.seq) location.replace(`/games/${seat.game.id}`);
  // For someone who waits in another tab.
  document.title = seated ? `Your race is on! · ${TITLE}` : TITLE;
  if (!seated) room.draw(race);
  tick();
}

function tick() {
  if (!race) return;
  // Without the server there is no knowing the time: an outage can move the start.
  if (!connected && race.phase !== "finished") {
    write("room-headline", "Reconnecting…");
    return write("count", "…");
  }
  const sinceStartMs = performance.now() - startsAt;
  room.tick(race, sinceStartMs);
  write("count", Math.max(1, Math.ceil(-sinceStartMs / 1000)));
  write("count-racers", `${race.racers.filter(({ ready, away }) => ready && !away).length} racers`);
}
