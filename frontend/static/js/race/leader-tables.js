/** @import { Progress } from "../net/frames.js" */
import { element } from "../dom.js";
import { MiniTable } from "../watch/mini-table.js";

const MAX_TABLES = 4;
// Swapping the games at every change of lead would make them hard to watch.
const RESHUFFLE_MS = 5000;

/** Mini tables of the leading racers, side by side. */
export class LeaderTables {
  /** @type {Map<string, MiniTable>} */
  #tables = new Map();
  #shuffledAt = Number.NEGATIVE_INFINITY;
  #faceDown;

  constructor({ faceDown = false } = {}) {
    this.#faceDown = faceDown;
  }

  /** @param {Progress[]} games The leader first. Games that are still running are preferred. */
  show(games) {
    const recent = performance.now() - this.#shuffledAt < RESHUFFLE_MS;
    if (recent && games.length > 0 && this.#tables.size > 0) return;
    this.#shuffledAt = performance.now();
    const ended = (/** @type {Progress} */ game) => Number(game.status !== "playing");
    const leaders = games.toSorted((one, other) => ended(one) - ended(other)).slice(0, MAX_TABLES);
    for (const [id, table] of this.#tables) {
      if (leaders.some((game) => game.id === id)) continue;
      table.destroy();
      this.#tables.delete(id);
    }
    const parent = element("wall");
    parent.hidden = leaders.length === 0;
    for (const game of leaders.filter(({ id }) => !this.#tables.has(id))) {
      // The other tables keep their positions, and the new one takes the free position.
      const taken = [...this.#tables.values()].map((table) => table.element.style.order);
      const table = new MiniTable(parent, game, undefined, this.#faceDown);
      table.element.style.order = [..."0123"].find((order) => !taken.includes(order)) ?? "";
      this.#tables.set(game.id, table);
    }
  }
}
