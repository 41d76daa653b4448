/** @import { Player, Race, Racer } from "../net/frames.js" */
/** @import { ProgressPoint } from "../replay/plot.js" */

import { element, make } from "../dom.js";
import { interpolate, ngettext } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { Plot } from "../replay/plot.js";
import { displayName, nameElement } from "../widgets/rows.js";
import { formatFinalTime } from "../widgets/time-format.js";
import { isOnPodium, rankedRacers } from "./order.js";

// More lines would hide each other.
const MAX_PLOTTED = 12;

/** The racers in the first three places, and the plot of the best racers' progress and the viewer's own. */
export class Podium {
  #plot = new Plot(element("race-plot"));
  #shown = "";

  /**
   * @param {Race} race A finished race.
   * @param {string | undefined} me
   */
  async show(race, me) {
    const placed = rankedRacers(race).filter(({ place }) => place !== null);
    const version = JSON.stringify(
      placed.map(({ place, finish, player }) => [place, finish, player]),
    );
    if (version === this.#shown) return;
    this.#shown = version;
    element("outcome").hidden = placed.length === 0;
    const scored = placed.filter(({ place, finish }) => isOnPodium(place) && finish?.score);
    element("podium").hidden = scored.length === 0;
    element("podium").replaceChildren(...scored.map(podiumStep));
    const plotted = placed.filter(({ player }, at) => at < MAX_PLOTTED || player.id === me);
    if (plotted.length === 0) return;
    const url = `/api/v1/races/${race.id}/paces?games=${plotted.map(({ game }) => game?.id)}`;
    /** @type {{ player: Player, pace: ProgressPoint[] }[]} */
    const progress = JSON.parse(await fetchWithRetry(url));
    const marks = new Map(progress.map(({ player, pace }) => [player.id, pace]));
    this.#plot.draw(
      plotted.map(({ player }) => ({
        label: displayName(player),
        marks: marks.get(player.id) ?? [],
      })),
    );
  }
}

/** @param {number} points */
const pointsText = (points) =>
  interpolate(ngettext("%(count)s point", "%(count)s points", points), { count: points });

/** @param {Racer} racer */
const podiumStep = ({ player, place, finish, game }) =>
  make(
    "li",
    { "data-rank": place ?? "" },
    make("a", { href: `/games/${game?.id}?at=0` }, nameElement(player)),
    make(
      "span",
      {},
      finish?.won ? formatFinalTime(finish.time_ms) : pointsText(finish?.score ?? 0),
    ),
    make("b", {}, String(place)),
  );
