import { element, make } from "../dom.js";
import { cardsHomeBar, updateRows } from "../widgets/rows.js";
import { formatTime } from "../widgets/time-format.js";

/** How often to draw progress that is known in advance. */
export const TICK_MS = 500;

/** @typedef {{ key: string, name: string, home: number, note: string }} ProgressBar */

/**
 * Other games' progress beside the table: rivals in a race, computer rivals, or ghosts.
 * @param {ProgressBar[]} bars
 */
export function drawProgressBars(bars) {
  element("lanes-box").hidden = bars.length === 0;
  updateRows("lanes", bars.map(barItem));
}

/**
 * The bar of a win whose progress is known in advance, as it is at `elapsedMs`.
 * @param {string} key
 * @param {string} name
 * @param {[number, number][]} pace
 * @param {number} elapsedMs
 */
export function recordedBar(key, name, pace, elapsedMs) {
  const [atMs = 0, home = 0] = pace.findLast(([ms]) => ms <= elapsedMs) ?? [];
  return { key, name, home, note: home === 52 ? formatTime(atMs) : String(home) };
}

/** @param {ProgressBar} bar */
const barItem = ({ key, name, home, note }) =>
  make(
    "li",
    { "data-key": key },
    make("bdi", {}, name),
    make("span", {}, note),
    cardsHomeBar(home),
  );
