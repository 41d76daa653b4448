/** @import { Progress } from "../../net/frames.js" */
import { element } from "../../dom.js";
import { Screen } from "../watch/screen.js";

const SCREENS = 4;
// A board that changed hands at every card would be no pleasure to watch.
const RESHUFFLE_MS = 5000;

/** The leaders' boards, side by side. */
export class Wall {
  /** @type {Map<string, Screen>} */
  #screens = new Map();
  #shuffledAt = Number.NEGATIVE_INFINITY;

  /** @param {Progress[]} games The furthest first. Those still playing are preferred. */
  show(games) {
    const recent = performance.now() - this.#shuffledAt < RESHUFFLE_MS;
    if (recent && games.length > 0 && this.#screens.size > 0) return;
    this.#shuffledAt = performance.now();
    const ended = (/** @type {Progress} */ game) => Number(game.status !== "playing");
    const leaders = games.toSorted((one, other) => ended(one) - ended(other)).slice(0, SCREENS);
    for (const [id, screen] of this.#screens) {
      if (leaders.some((game) => game.id === id)) continue;
      screen.close();
      this.#screens.delete(id);
    }
    const wall = element("wall");
    wall.hidden = leaders.length === 0;
    for (const game of leaders.filter(({ id }) => !this.#screens.has(id))) {
      // The others keep their positions, and the newcomer takes the free one.
      const taken = [...this.#screens.values()].map((screen) => screen.element.style.order);
      const screen = new Screen(wall, game);
      screen.element.style.order = [..."0123"].find((order) => !taken.includes(order)) ?? "";
      this.#screens.set(game.id, screen);
    }
  }
}
