/** @import { InitialState, Race } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */

import { element, setText } from "../dom.js";
import { drawProgressBars } from "../game/progress-bars.js";
import { gettext, interpolate } from "../i18n.js";
import { isFinal } from "../net/socket.js";
import { displayName } from "../widgets/rows.js";
import { formatTime } from "../widgets/time-format.js";
import { positionOf, rankedRacers } from "./order.js";
import { raceLink } from "./race-link.js";

const MAX_RIVALS = 8;
// Time for the player to read their result before the page goes to the room.
const RETURN_MS = 4000;

/**
 * @param {GameLink} link
 * @param {InitialState} initial
 */
export const accompany = (link, { race = "" }) => new Rivals(link, race);

/** The rivals' progress during a race. When the player's game ends, it returns to the room. */
class Rivals {
  /** @type {Race | undefined} */
  #race;
  #wasInTime = true;
  #over = false;
  /** The player can no longer see the race, as after leaving its private club. */
  #isShutOut = false;
  #raceId;
  #link;
  #raceLink;

  /**
   * @param {GameLink} link
   * @param {string} raceId
   */
  constructor(link, raceId) {
    this.#link = link;
    this.#raceId = raceId;
    this.#raceLink = raceLink(raceId);
    this.#raceLink.listen({
      onFrame: (frame) => {
        if (frame.type === "refused" && isFinal(frame)) this.#shutOut();
        if (frame.type !== "race") return;
        this.#race = frame.race;
        this.#drawRace(frame.race);
      },
    });
    setInterval(() => this.#tick(), 500);
  }

  draw() {
    if (this.#over || this.#link.progress.status === "playing") return;
    this.#over = true;
    // A daily attempt that ends after its race stays on this page, which shows its daily result.
    // So does a former member, who has to read why, and may not be able to open the room.
    const hasLeftClub = this.#link.progress.stopped_because === "left_club";
    if (!hasLeftClub && (this.#wasInTime || !this.#race?.daily)) {
      setTimeout(() => this.#isShutOut || location.assign(`/races/${this.#nextRoom}`), RETURN_MS);
    } else {
      // With this socket open the player counts as present, and would be added to a rematch.
      this.#raceLink.close();
    }
  }

  #shutOut() {
    this.#isShutOut = true;
    element("lanes").replaceChildren();
    setText("lanes-title", gettext("You are no longer in the race"));
  }

  /** If a rematch was called while the player read their result, they are already in its room. */
  get #nextRoom() {
    return this.#race?.rematch ?? this.#raceId;
  }

  /** @param {Race} race */
  #drawRace(race) {
    const others = rankedRacers(race).filter(({ game }) => game?.id !== this.#link.progress.id);
    drawProgressBars(
      others.slice(0, MAX_RIVALS).map(({ player, game, place }) => {
        const home = game?.cards_home ?? 0;
        const note = game?.status === "won" && place ? `#${place}` : String(home);
        return {
          key: player.id,
          name: displayName(player),
          home,
          note: game?.status === "resigned" ? gettext("out") : note,
        };
      }),
    );
    this.#tick();
  }

  #tick() {
    if (!this.#race || this.#over || this.#isShutOut) return;
    const leftMs = this.#race.time_limit_s * 1000 - this.#link.clock.elapsedMs;
    this.#wasInTime = leftMs > 0;
    const { racers, called_off } = this.#race;
    const me = racers.find(({ game }) => game?.id === this.#link.progress.id);
    if (called_off) return setText("lanes-title", gettext("The race is called off"));
    if (me?.unplaced_because === "left_club")
      return setText("lanes-title", gettext("You are no longer in the race"));
    if (!me || leftMs <= 0) return setText("lanes-title", gettext("The race is over"));
    const { position, tied } = positionOf(this.#race, me);
    const [count, time] = [racers.length, formatTime(leftMs)];
    const text = tied
      ? gettext("Tied for place %(position)s of %(count)s · %(time)s left")
      : gettext("You are %(position)s of %(count)s · %(time)s left");
    setText("lanes-title", interpolate(text, { position, count, time }));
  }
}
