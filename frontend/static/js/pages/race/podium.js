/** @import { Player, Race, Racer } from "../../net/frames.js" */
/** @import { Mark } from "../replay/plot.js" */
import { element, make } from "../../dom.js";
import { fetchPatiently } from "../../net/fetching.js";
import { finalTime } from "../clock.js";
import { Plot } from "../replay/plot.js";
import { inOrder } from "./order.js";

/** The first three, and the plot of everyone's cards home. */
export class Podium {
  #plot = new Plot(element("race-plot"));
  #shown = "";

  /** @param {Race} race A finished one. */
  async show(race) {
    const placed = inOrder(race).filter(({ place }) => place !== null);
    const version = JSON.stringify(
      placed.map(({ place, finish, player }) => [place, finish, player]),
    );
    if (version === this.#shown) return;
    this.#shown = version;
    element("outcome").hidden = placed.length === 0;
    const scored = placed.filter(({ finish }) => finish?.score);
    element("podium").hidden = scored.length === 0;
    element("podium").replaceChildren(...scored.slice(0, 3).map(step));
    /** @type {{ player: Player, pace: Mark[] }[]} */
    const paces = JSON.parse(await fetchPatiently(`/api/v1/races/${race.id}/paces`));
    const marks = new Map(paces.map(({ player, pace }) => [player.id, pace]));
    this.#plot.draw(
      placed.map(({ player }) => ({ label: player.name, marks: marks.get(player.id) ?? [] })),
    );
  }
}

/** @param {Racer} racer */
const step = ({ player, place, finish, game }) =>
  make(
    "li",
    { "data-rank": place ?? "" },
    make("a", { href: `/games/${game?.id}?at=0` }, player.name),
    make("span", {}, finish?.won ? finalTime(finish.time_ms) : `${finish?.score} points`),
    make("b", {}, String(place)),
  );
