/** @import { Race, Racer } from "../../net/frames.js" */
import { element, make, typedElement, write } from "../../dom.js";
import { clock, finalTime } from "../clock.js";
import { figure, fill, homeBar, nameCell, row } from "../rows.js";
import { inOrder } from "./order.js";
import { Podium } from "./podium.js";
import { Wall } from "./wall.js";

const MIN_RACERS = 2;

/** A race's page for all who are not at their table: the lobby, the leaders' boards, the result. */
export class Room {
  me = element("room-page").dataset.me;
  #mayJoin = element("room-page").dataset.played !== "true";
  #wall = new Wall();
  #podium = new Podium();

  /** @param {Race} race */
  draw(race) {
    element("room-page").dataset.phase = race.phase;
    const started = race.phase === "running" || race.phase === "finished";
    const racers = started ? inOrder(race) : race.racers;
    write("racer-count", racers.length);
    fill(
      "racers",
      racers.map((racer) => this.#row(race, racer)),
    );
    element("provisional").hidden = !(race.phase === "finished" && race.provisional);
    const notices = {
      "called-off-outage": race.called_off === "outage",
      "called-off-too-few": race.called_off === "too_few",
      unrated: race.public && !race.rated && !race.called_off,
      "host-away": race.phase === "lobby" && hostIsAway(race),
      "racers-away": !started && race.racers.some(({ away }) => away),
    };
    for (const [id, shown] of Object.entries(notices)) element(id).hidden = !shown;
    this.#drawButtons(race);
    this.#wall.show(race.phase === "running" ? racers.flatMap(({ game }) => game ?? []) : []);
    if (race.phase === "finished") this.#podium.show(race);
  }

  /**
   * @param {Race} race
   * @param {number} sinceStartMs Negative during the countdown.
   */
  tick(race, sinceStartMs) {
    const leftMs = Math.max(0, race.time_limit_s * 1000 - sinceStartMs);
    const headlines = {
      lobby: lobbyHeadline(race, this.me),
      countdown: `Starting in ${Math.max(1, Math.ceil(-sinceStartMs / 1000))}`,
      running: `${clock(leftMs)} left`,
      finished: finalHeadline(race),
    };
    write("room-headline", headlines[race.phase]);
  }

  /** @param {Race} race */
  #drawButtons(race) {
    const seat = race.racers.find(({ player }) => player.id === this.me);
    const makes = race.maker === this.me;
    const [inLobby, finished] = [race.phase === "lobby", race.phase === "finished"];
    const open = inLobby || race.phase === "countdown";
    const offered = {
      join: open && this.#mayJoin && !seat?.ready && !(makes && inLobby),
      wait: open && race.daily && Boolean(seat?.ready),
      start: inLobby && makes,
      leave: inLobby && Boolean(seat),
      ghosts: inLobby && Boolean(seat),
      rematch: finished && (Boolean(seat) || makes),
    };
    for (const [name, shown] of Object.entries(offered)) {
      document.getElementById(`press-${name}`)?.toggleAttribute("hidden", !shown);
    }
    const starters = race.racers.filter(
      (racer) => (racer.ready && !racer.away) || (racer === seat && this.#mayJoin),
    );
    typedElement("press-start", HTMLButtonElement).disabled = starters.length < MIN_RACERS;
    element("own-game").hidden = seat?.game?.status !== "playing" || !race.daily;
    element("own-game").setAttribute("href", `/games/${seat?.game?.id}`);
    element("invitation").hidden = !open;
    element("next-room").hidden = !race.rematch || offered.rematch;
    element("next-room").setAttribute("href", `/races/${race.rematch ?? race.id}`);
    write("press-rematch", race.rematch ? "Join the rematch" : "Rematch");
  }

  /**
   * @param {Race} race
   * @param {Racer} racer
   */
  #row(race, { player, ready, away, game, place, finish, rating }) {
    const points = rating ? ` ${rating.points}${rating.provisional ? "?" : ""}` : "";
    const readiness = race.daily && ready ? "ready" : "";
    const notes = [player.id === race.maker ? "host" : "", away ? "away" : readiness];
    let state = notes.filter(Boolean).join(", ");
    if (game) state = game.status === "resigned" ? "resigned" : `${game.moves} moves`;
    if (finish) state = finish.won ? finalTime(finish.time_ms) : `${finish.score} pts`;
    return row(player.id, player.id === this.me, [
      make("td", { class: "rank" }, String(place ?? "")),
      nameCell(player, game?.id, make("small", { class: "faint" }, points)),
      make("td", { class: "bar" }, game ? homeBar(game.cards_home) : ""),
      figure(state),
    ]);
  }
}

/**
 * @param {Race} race
 * @param {string | undefined} me
 */
function lobbyHeadline(race, me) {
  const { racers, public: isPublic } = race;
  const seated = racers.some(({ player }) => player.id === me);
  if (isPublic) return seated ? "Waiting for a rival" : "You have no seat here: join to race";
  if (hostIsAway(race)) return "The host is away";
  return racers.length < MIN_RACERS ? "Invite someone" : "Waiting for the start";
}

/** @param {Race} race */
const hostIsAway = ({ racers, maker }) =>
  racers.some(({ player, away }) => away && player.id === maker);

/** @param {Race} race */
function finalHeadline({ racers, called_off }) {
  if (called_off) return "Called off";
  const winners = racers.filter(({ place, finish }) => place === 1 && finish?.won);
  if (winners.length === 0) return "Nobody finished";
  return winners.length > 1 ? "A dead heat" : `${winners[0]?.player.name} wins`;
}
