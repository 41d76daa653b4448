/** @import { Frame, Race } from "../net/frames.js" */
import { element, setText, typedElement } from "../dom.js";
import { GameView } from "../game/game-view.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { EarlyGameSocket } from "../race/early-game-socket.js";
import { raceLink } from "../race/race-link.js";
import { Room } from "../race/room.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { refreshLive } from "../widgets/live-refresh.js";
import { watchingText } from "../widgets/rows.js";

const TITLE = document.title;
const TICK_MS = 100;
// Time to see that a rematch has been called, before the page goes there.
const REMATCH_NOTICE_MS = 2500;

// The table is loaded with the room, so that at the start only the cards are missing.
const view = new GameView();
const room = new Room();
const ticker = setInterval(tick, TICK_MS);

/** @type {Race | undefined} */
let race;
// By the device's clock, which unlike `performance.now` goes on while a phone is asleep.
let startsAt = 0;
let connected = false;
let suspended = false;
let followsMatch = false;
/** @type {EarlyGameSocket | undefined} */
let earlySocket;

raceLink(element("room-page").dataset.race ?? "").listen({
  onFrame: receive,
  onDown: () => {
    connected = false;
    tick();
  },
});

connectCopyButton(element("copy-link"), () => location.origin + location.pathname);

// With no reload, because a host whose page is still loading at the start is left out.
element("press-start").addEventListener("click", (click) => {
  click.preventDefault();
  press({ action: element("press-start").getAttribute("value") ?? "" });
});

element("racers").addEventListener("click", ({ target }) => {
  const { player, name = "" } = target instanceof HTMLButtonElement ? target.dataset : {};
  const question = gettext("Remove %(name)s? They will not be able to join this room again.");
  if (player && confirm(interpolate(question, { name }))) press({ action: "remove", player });
});

/** @param {Record<string, string>} fields */
async function press(fields) {
  const form = typedElement("room-buttons", HTMLFormElement);
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // `form.action` would return the buttons named "action".
  const url = form.getAttribute("action") ?? "";
  const headers = { Accept: "application/json" };
  const answer = await fetch(url, { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ message: gettext("The server did not answer. Try again") }));
  setText("room-fault", answer.message ? `${answer.message}.` : "");
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "audience")
    setText("room-watching", frame.watching ? watchingText(frame.watching) : "");
  // The room is gone, or is now hidden from this viewer. The server's page says so.
  if (frame.type === "refused" && frame.code === "not_found") location.reload();
  if (frame.type === "refused" && frame.code === "suspended") {
    suspended = true;
    showTable(false);
    setText("room-headline", gettext("You are suspended"));
  }
  if (frame.type === "race") update(frame.race);
  if (frame.type !== "dealt" || race?.phase !== "running") return;
  clearInterval(ticker);
  element("countdown").hidden = true;
  history.replaceState(null, "", frame.url);
  // The table takes over the race's socket.
  view.open(frame, earlySocket?.forGame(frame.state.game.id));
  element("table").focus({ preventScroll: true });
}

/** @param {Race} latest */
function update(latest) {
  const isCalledOn = race ? !race.rematch : document.querySelector("[data-leads-on]");
  if (isCalledOn && latest.rematch) {
    element("rematch-called").hidden = false;
    setTimeout(() => location.assign(`/races/${latest.rematch}`), REMATCH_NOTICE_MS);
  }
  // Not before, since this page may yet become the table.
  if (room.arranged && latest.phase === "finished" && !followsMatch) {
    followsMatch = true;
    refreshLive();
  }
  race = latest;
  connected = true;
  startsAt = Date.now() + (race.starts_in_ms ?? 0);
  const ownRacer = race.racers.find(({ player }) => player.id === room.me);
  const playing = race.phase === "running" && ownRacer?.game?.status === "playing";
  const atTable = playing || (race.phase === "countdown" && Boolean(ownRacer?.ready));
  if (atTable && race.phase === "countdown") earlySocket ??= new EarlyGameSocket(race.id);
  showTable(atTable);
  // The player has already moved in another tab, so this socket will not send the cards.
  if (playing && ownRacer?.game?.seq) location.replace(`/games/${ownRacer.game.id}`);
  // The title alerts a player who is waiting in another tab.
  document.title = atTable
    ? interpolate(gettext("Your race is on! · %(title)s"), { title: TITLE })
    : TITLE;
  if (!atTable) room.draw(race);
  tick();
}

/** @param {boolean} atTable */
function showTable(atTable) {
  element("room-page").hidden = atTable;
  element("game").hidden = !atTable;
  document.body.classList.toggle("at-table", atTable);
}

function tick() {
  if (!race || suspended) return;
  // While disconnected the start time is unknown, because an outage can move it.
  if (!connected && race.phase !== "finished") {
    setText("room-headline", gettext("Reconnecting…"));
    return setText("count", "…");
  }
  const sinceStartMs = Date.now() - startsAt;
  room.tick(race, sinceStartMs);
  setText("count", Math.max(1, Math.ceil(-sinceStartMs / 1000)));
  const count = race.racers.filter(({ ready, away }) => ready && !away).length;
  setText(
    "count-racers",
    interpolate(ngettext("%(count)s racer", "%(count)s racers", count), { count }),
  );
}
