/** @import { Race } from "../net/frames.js" */
import { Duel } from "../broadcast/duel.js";
import { element, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { Socket } from "../net/socket.js";
import { connectFullScreen } from "../widgets/full-screen.js";
import { refreshLive } from "../widgets/live-refresh.js";
import { displayName } from "../widgets/rows.js";
import { formatTime } from "../widgets/time-format.js";

const TICK_MS = 200;
// Time for the room to see how a race ended, before the bracket comes back.
const LINGER_MS = 6000;

/**
 * The race that is shown, or waited for.
 * @typedef {object} Followed
 * @property {string} id
 * @property {string} match Its match's number.
 * @property {Socket} socket
 * @property {Race} [race]
 * @property {number} startsAt
 * @property {Duel} [duel]
 * @property {number} [endedAt]
 */

/** @type {Followed | undefined} */
let followed;
let fault = "";
const startForm = document.forms.namedItem("start-race");

refreshLive(tick);
connectFullScreen();
tick();
setInterval(tick, TICK_MS);

// With no reload, which would leave the full screen.
startForm?.addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const body = new FormData(startForm);
  body.set("action", "start");
  const headers = { Accept: "application/json" };
  const answer = await fetch(scoreboard()?.dataset.manage ?? "", { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ message: gettext("The server did not answer. Try again") }));
  fault = answer.message ? `${answer.message}.` : "";
});

function tick() {
  if (followed?.duel && Date.now() > (followed.endedAt ?? Infinity) + LINGER_MS) {
    followed.duel.destroy();
    followed.duel = undefined;
  }
  if (!followed?.duel) followRaceOnAir();
  for (const each of scoreboards()) each.hidden = each.dataset.match !== followed?.match;
  const { race, duel, startsAt = 0 } = followed ?? {};
  const [leftMs, counting] = [startsAt - Date.now(), race?.phase === "countdown"];
  element("broadcast").dataset.showing = duel ? "duel" : counting ? "countdown" : "bracket";
  setText("count-in", counting ? Math.max(1, Math.ceil(leftMs / 1000)) : "");
  setText("broadcast-status", fault || (race ? statusOf(race, leftMs) : ""));
  if (startForm) startForm.hidden = race?.phase !== "lobby" || !race.racers.every(isHere);
  if (race) duel?.draw(race);
}

function followRaceOnAir() {
  const { race: id, match = "" } = scoreboards().find(({ dataset }) => dataset.race)?.dataset ?? {};
  if (id === followed?.id) return;
  followed?.socket.close();
  followed = undefined;
  if (!id) return;
  const socket = new Socket(`races/${id}`, (frame) => frame.type === "race" && receive(frame.race));
  followed = { id, match, socket, startsAt: 0 };
}

/** @param {Race} race */
function receive(race) {
  if (!followed) return;
  Object.assign(followed, { race, startsAt: Date.now() + (race.starts_in_ms ?? 0) });
  fault = "";
  if (race.phase === "finished") followed.endedAt ??= Date.now();
  const sides = [...(scoreboard()?.querySelectorAll("[data-player]") ?? [])];
  const games = sides.flatMap(
    (side) =>
      race.racers.find(({ player }) => player.id === side.getAttribute("data-player"))?.game ?? [],
  );
  if (race.phase === "running" && games.length > 0) followed.duel ??= new Duel(games);
  tick();
}

/**
 * @param {Race} race
 * @param {number} untilStartMs
 */
function statusOf({ phase, racers, time_limit_s }, untilStartMs) {
  if (phase === "running") {
    const time = formatTime(Math.max(0, time_limit_s * 1000 + untilStartMs));
    return interpolate(gettext("%(time)s left"), { time });
  }
  if (phase !== "lobby") return "";
  const away = racers.filter((racer) => !isHere(racer)).map(({ player }) => displayName(player));
  if (away.length === 0) return gettext("Waiting for the start");
  const names = new Intl.ListFormat(document.documentElement.lang).format(away);
  return interpolate(gettext("Waiting for %(names)s"), { names });
}

/** @param {{ away: boolean }} racer */
function isHere({ away }) {
  return !away;
}

/** The server marks that of the match which is on air with its race. */
function scoreboards() {
  return [...document.querySelectorAll("section")].filter(({ dataset }) => dataset.match);
}

function scoreboard() {
  return scoreboards().find(({ dataset }) => dataset.match === followed?.match);
}
