/** @import { Race, Racer } from "../net/frames.js" */

const PODIUM_PLACES = 3;

/** @param {number | null} place Any number of players can share it. */
export const isOnPodium = (place) => place !== null && place <= PODIUM_PLACES;

/**
 * The racers who have a final place, then the others by cards home.
 * @param {Race} race
 */
export const rankedRacers = ({ racers }) => racers.toSorted(compare);

/**
 * A racer's current position. Tied racers share one.
 * @param {Race} race
 * @param {Racer} racer
 */
export function positionOf({ racers }, racer) {
  const others = racers.filter((other) => other !== racer).map((other) => compare(other, racer));
  return { position: 1 + others.filter((order) => order < 0).length, tied: others.includes(0) };
}

/**
 * @param {Racer} one
 * @param {Racer} other
 */
const compare = (one, other) => place(one) - place(other) || home(other) - home(one);

/** @param {Racer} racer */
const place = ({ place }) => place ?? Number.MAX_SAFE_INTEGER;

/** @param {Racer} racer */
const home = ({ game }) => game?.cards_home ?? 0;
