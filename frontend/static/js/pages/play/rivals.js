/** @import { Race } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */

import { write } from "../../dom.js";
import { modeOf } from "../../modes.js";
import { Socket } from "../../net/socket.js";
import { clock } from "../clock.js";
import { inOrder, positionOf } from "../race/order.js";
import { drawLanes } from "./lanes.js";

const MOST_RIVALS = 8;
// Time to see one's own result, before the page goes to the room.
const RETURN_MS = 4000;

/** A racer's view of the race while they play. When their game ends, it leads back to the room. */
export class Rivals {
  /** @type {Race | undefined} */
  #race;
  #wasInTime = true;
  #over = false;
  #raceId;
  #link;
  #socket;

  /**
   * @param {GameLink} link
   * @param {string} raceId
   */
  constructor(link, raceId) {
    this.#link = link;
    this.#raceId = raceId;
    this.#socket = new Socket(`races/${raceId}`, (frame) => {
      if (frame.type !== "race") return;
      this.#race = frame.race;
      this.#drawRace(frame.race);
    });
    setInterval(() => this.#tick(), 500);
  }

  draw() {
    if (this.#over || this.#link.progress.status === "playing") return;
    this.#over = true;
    // A daily game that has outlasted its race has its own result to read.
    if (this.#wasInTime || !modeOf(this.#link.progress).oneAttemptPerDay) {
      setTimeout(() => location.assign(`/races/${this.#nextRoom}`), RETURN_MS);
    } else {
      // While this socket is open they count as present, and a rematch would take them along.
      this.#socket.close();
    }
  }

  /** A rematch that is called while they read their result has taken them along. */
  get #nextRoom() {
    return this.#race?.rematch ?? this.#raceId;
  }

  /** @param {Race} race */
  #drawRace(race) {
    const others = inOrder(race).filter(({ game }) => game?.id !== this.#link.progress.id);
    drawLanes(
      others.slice(0, MOST_RIVALS).map(({ player, game, place }) => {
        const home = game?.cards_home ?? 0;
        const note = game?.status === "won" && place ? `#${place}` : String(home);
        return {
          key: player.id,
          name: player.name,
          home,
          note: game?.status === "resigned" ? "out" : note,
        };
      }),
    );
    this.#tick();
  }

  #tick() {
    if (!this.#race || this.#over) return;
    const leftMs = this.#race.time_limit_s * 1000 - this.#link.clock.elapsedMs;
    this.#wasInTime = leftMs > 0;
    const { racers, called_off } = this.#race;
    const me = racers.find(({ game }) => game?.id === this.#link.progress.id);
    if (called_off) return write("lanes-title", "The race is called off");
    if (!me || leftMs <= 0) return write("lanes-title", "The race is over");
    const { position, tied } = positionOf(this.#race, me);
    const [count, time] = [racers.length, clock(leftMs)];
    write(
      "lanes-title",
      tied
        ? `You are tied for ${position} of ${count} · ${time} left`
        : `You are ${position} of ${count} · ${time} left`,
    );
  }
}
