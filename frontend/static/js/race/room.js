/** @import { Player, Race, Racer } from "../net/frames.js" */
import { element, make, setText, typedElement } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { endingText } from "../table/endings.js";
import {
  cardsHomeBar,
  displayName,
  movesText,
  nameCell,
  row,
  updateRows,
  valueCell,
} from "../widgets/rows.js";
import { formatFinalTime, formatTime } from "../widgets/time-format.js";
import { Admission } from "./admission.js";
import { LeaderTables } from "./leader-tables.js";
import { rankedRacers } from "./order.js";
import { Podium } from "./podium.js";
import { timeLeftText } from "./time-left.js";

const MIN_RACERS = 2;
const UNPLACED_STATES = {
  left_club: gettext("not a member"),
  disqualified: gettext("disqualified"),
  not_counted: gettext("does not count"),
};
const OWN_UNPLACED = {
  left_club: gettext("You have no place, because you are no longer in the club."),
  disqualified: gettext("You have no place, because you were disqualified. Your inbox says why."),
  not_counted: gettext("You have no place, because your game does not count. Its page says why."),
};

/** A race's page for everyone who is not playing: the lobby, the leaders' tables and the result. */
export class Room {
  me = element("room-page").dataset.me;
  // An event has arranged the room, and decides who plays in it and what follows.
  arranged = "arranged" in element("room-page").dataset;
  #admission = new Admission((race) => this.#drawButtons(race));
  #leaderTables = new LeaderTables();
  #podium = new Podium();

  /** @param {Race} race */
  draw(race) {
    element("room-page").dataset.phase = race.phase;
    const started = race.phase === "running" || race.phase === "finished";
    const racers = started ? rankedRacers(race) : race.racers;
    setText("racer-count", racers.length);
    updateRows(
      "racers",
      racers.map((racer) => this.#row(race, racer)),
    );
    element("provisional").hidden = !(race.phase === "finished" && race.provisional);
    const ownRacer = racers.find(({ player }) => player.id === this.me);
    this.#admission.update(race, ownRacer);
    const notices = {
      "called-off-outage": race.called_off === "outage",
      "called-off-too-few": race.called_off === "too_few",
      unrated: race.unrated_because === "long_outage",
      "unrated-timing": race.unrated_because === "outage_timing",
      "host-watches": !started && !race.host_plays && !this.arranged,
      "host-away": race.phase === "lobby" && !race.starts_at && !this.arranged && hostIsAway(race),
      "rematch-later":
        race.phase === "running" &&
        Boolean(ownRacer) &&
        !(race.public || race.by_site || this.arranged),
      "racers-away": !started && !this.arranged && race.racers.some(({ away }) => away),
    };
    for (const [id, shown] of Object.entries(notices)) element(id).hidden = !shown;
    setText("how-it-starts", this.arranged ? "" : howItStarts(race));
    setText("own-result", resultText(race, ownRacer));
    this.#drawButtons(race);
    this.#leaderTables.show(
      race.phase === "running" ? racers.flatMap(({ game }) => game ?? []) : [],
    );
    if (race.phase === "finished") this.#podium.show(race, this.me);
  }

  /**
   * @param {Race} race
   * @param {number} sinceStartMs Negative during the countdown.
   */
  tick(race, sinceStartMs) {
    const leftMs = Math.max(0, race.time_limit_s * 1000 - sinceStartMs);
    const headlines = {
      lobby: race.starts_at
        ? interpolate(gettext("Starts in %(time)s"), {
            time: timeLeftText(Math.max(0, -sinceStartMs)),
          })
        : lobbyHeadline(race, this.me),
      countdown: interpolate(gettext("Starting in %(seconds)s"), {
        seconds: Math.max(1, Math.ceil(-sinceStartMs / 1000)),
      }),
      running: interpolate(gettext("%(time)s left"), { time: formatTime(leftMs) }),
      finished: finalHeadline(race),
    };
    setText("room-headline", headlines[race.phase]);
  }

  /** @param {Race} race */
  #drawButtons(race) {
    const ownRacer = race.racers.find(({ player }) => player.id === this.me);
    const isHost = race.maker === this.me;
    const { admitted, mayJoin } = this.#admission;
    const [inLobby, finished] = [race.phase === "lobby", race.phase === "finished"];
    const open = inLobby || race.phase === "countdown";
    const alone = race.racers.every((racer) => racer === ownRacer || racer.away);
    const onlyHosts = isHost && !race.host_plays;
    const hasOwnButtons = onlyHosts || (isHost && inLobby && !race.starts_at);
    const offered = {
      join: open && mayJoin && !ownRacer?.ready && !hasOwnButtons,
      watch: inLobby && isHost && race.host_plays,
      play: inLobby && onlyHosts && mayJoin,
      wait: open && race.daily && Boolean(ownRacer?.ready),
      start: inLobby && isHost && admitted,
      leave: inLobby && (Boolean(ownRacer) || onlyHosts) && !this.arranged,
      ghosts: inLobby && Boolean(ownRacer),
      computer: (inLobby && alone && race.host_plays) || race.called_off === "too_few",
      again: admitted && Boolean(ownRacer?.game) && ownRacer?.game?.status !== "playing",
      rematch: finished && admitted && !this.arranged && (Boolean(ownRacer) || isHost),
    };
    for (const [name, shown] of Object.entries(offered)) {
      document.getElementById(`press-${name}`)?.toggleAttribute("hidden", !shown);
    }
    const starters = race.racers.filter(
      (racer) => (racer.ready && !racer.away) || (racer === ownRacer && mayJoin),
    );
    typedElement("press-start", HTMLButtonElement).disabled = starters.length < MIN_RACERS;
    element("own-game").hidden = ownRacer?.game?.status !== "playing" || !race.daily;
    element("own-game").setAttribute("href", `/games/${ownRacer?.game?.id}`);
    element("invitation").hidden = !open || !admitted;
    element("barred").hidden = !open || admitted;
    element("next-room").hidden = !race.rematch || offered.rematch;
    element("next-room").setAttribute("href", `/races/${race.rematch ?? race.id}`);
    setText("press-rematch", race.rematch ? gettext("Join the rematch") : gettext("Rematch"));
  }

  /**
   * @param {Race} race
   * @param {Racer} racer
   */
  #row(race, racer) {
    const { player, ready, away, game, place, finish, rating_change, unplaced_because } = racer;
    const rating = rating_change ?? racer.rating;
    let points = rating ? ` ${rating.points}${rating.provisional ? "?" : ""}` : "";
    if (rating_change) points += ` ${signed(rating_change.change)}`;
    const readiness = race.daily && ready ? gettext("ready") : "";
    const notes = [
      player.id === race.maker ? gettext("host") : "",
      away ? gettext("away") : readiness,
    ];
    let state = notes.filter(Boolean).join(", ");
    if (game) state = game.status === "resigned" ? gettext("resigned") : movesText(game.moves);
    if (finish)
      state = finish.won
        ? formatFinalTime(finish.time_ms)
        : interpolate(ngettext("%(count)s pt", "%(count)s pts", finish.score), {
            count: finish.score,
          });
    if (game?.stopped_because) state = endingText(game);
    if (unplaced_because) state = UNPLACED_STATES[unplaced_because];
    const stateCell = valueCell(state);
    if (
      race.phase === "lobby" &&
      race.maker === this.me &&
      player.id !== this.me &&
      !this.arranged
    ) {
      stateCell.append(removeButton(player));
    }
    return row(player.id, player.id === this.me, [
      make("td", { class: "rank", "data-rank": place ?? "" }, String(place ?? "")),
      nameCell(player, game?.id, make("small", { class: "faint" }, points)),
      make("td", { class: "bar" }, game ? cardsHomeBar(game.cards_home) : ""),
      stateCell,
    ]);
  }
}

/** @param {Player} player */
function removeButton({ id, name }) {
  const label = interpolate(gettext("Remove %(name)s"), { name });
  const attributes = { class: "button remove", "aria-label": label };
  return make("button", { ...attributes, "data-player": id, "data-name": name }, gettext("Remove"));
}

/** @param {number} change */
const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {Race} race */
function howItStarts({ starts_at, phase, public: isPublic }) {
  if (isPublic || phase !== "lobby") return "";
  if (!starts_at) return gettext("The host starts the countdown.");
  const time = new Date(starts_at).toLocaleString(document.documentElement.lang, {
    dateStyle: "full",
    timeStyle: "short",
  });
  return interpolate(gettext("It starts on %(time)s. Have this page open then."), { time });
}

/**
 * The viewer's own place and, once the race is rated, their new rating.
 * @param {Race} race
 * @param {Racer | undefined} racer
 */
function resultText({ racers }, racer) {
  if (racer?.unplaced_because) return OWN_UNPLACED[racer.unplaced_because];
  if (!racer?.place) return "";
  const { place, rating_change: rating } = racer;
  const values = {
    place,
    count: racers.length,
    points: rating?.points ?? "",
    change: signed(rating?.change ?? 0),
  };
  const sentences = [gettext("Your place: %(place)s of %(count)s.")];
  if (rating?.provisional) {
    sentences.push(gettext("Your rating: %(points)s, %(change)s, provisional."));
  } else if (rating) sentences.push(gettext("Your rating: %(points)s, %(change)s."));
  return interpolate(sentences.join(" "), values);
}

/**
 * @param {Race} race
 * @param {string | undefined} me
 */
function lobbyHeadline(race, me) {
  const { racers, public: isPublic } = race;
  const joined = racers.some(({ player }) => player.id === me);
  if (isPublic)
    return joined
      ? gettext("Waiting for a rival")
      : gettext("You are not in this race: join to take part");
  if (hostIsAway(race)) return gettext("The host is away");
  return (joined || race.maker === me) && racers.length < MIN_RACERS
    ? gettext("Invite someone")
    : gettext("Waiting for the start");
}

/** @param {Race} race */
const hostIsAway = ({ racers, maker }) =>
  racers.some(({ player, away }) => away && player.id === maker);

/** @param {Race} race */
function finalHeadline({ racers, called_off }) {
  if (called_off) return gettext("Called off");
  const winners = racers.filter(({ place, finish }) => place === 1 && finish?.won);
  if (winners.length === 0) {
    const hasUnplacedWin = racers.some((one) => one.unplaced_because && one.game?.status === "won");
    return hasUnplacedWin ? gettext("No win counts") : gettext("Nobody finished");
  }
  return winners.length > 1
    ? gettext("It’s a tie")
    : interpolate(gettext("%(name)s wins"), {
        name: winners[0] ? displayName(winners[0].player) : "",
      });
}
