import { element, make } from "../../dom.js";
import { fill, homeBar } from "../rows.js";

/** @typedef {{ key: string, name: string, home: number, note: string }} Lane */

/**
 * The others' progress beside the table: rivals in a race, or recordings.
 * @param {Lane[]} lanes
 */
export function drawLanes(lanes) {
  element("lanes-box").hidden = lanes.length === 0;
  fill("lanes", lanes.map(laneItem));
}

/** @param {Lane} lane */
const laneItem = ({ key, name, home, note }) =>
  make("li", { "data-key": key }, make("bdi", {}, name), make("span", {}, note), homeBar(home));
