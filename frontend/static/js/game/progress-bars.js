import { element, make } from "../dom.js";
import { cardsHomeBar, updateRows } from "../widgets/rows.js";

/** @typedef {{ key: string, name: string, home: number, note: string }} ProgressBar */

/**
 * Other games' progress beside the table: rivals in a race, or ghosts.
 * @param {ProgressBar[]} bars
 */
export function drawProgressBars(bars) {
  element("lanes-box").hidden = bars.length === 0;
  updateRows("lanes", bars.map(barItem));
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
