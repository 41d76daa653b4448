/** @import { Race } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
import { write } from "../../dom.js";
import { Socket } from "../../net/socket.js";
import { clock } from "../clock.js";
import { inOrder } from "../race/order.js";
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

  /**
   * @param {GameLink} link
   * @param {string} raceId
   */
  constructor(link, raceId) {
    this.#link = link;
    this.#raceId = raceId;
    new Socket(`races/${raceId}`, (frame) => {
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
    if (this.#wasInTime || this.#link.progress.kind === "race") {
      setTimeout(() => location.assign(`/races/${this.#raceId}`), RETURN_MS);
    }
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
    const standing = inOrder(this.#race).findIndex(
      ({ game }) => game?.id === this.#link.progress.id,
    );
    const running = `You are ${standing + 1} of ${this.#race.racers.length} · ${clock(Math.max(0, leftMs))} left`;
    write("lanes-title", leftMs > 0 ? running : "The race is over");
  }
}
