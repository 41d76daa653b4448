/** @import { Race, Racer } from "../../net/frames.js" */

/**
 * The placed racers, and then the others by how far they have come.
 * @param {Race} race
 */
export const inOrder = ({ racers }) =>
  racers.toSorted((one, other) => place(one) - place(other) || home(other) - home(one));

/** @param {Racer} racer */
const place = ({ place }) => place ?? Number.MAX_SAFE_INTEGER;

/** @param {Racer} racer */
const home = ({ game }) => game?.cards_home ?? 0;
