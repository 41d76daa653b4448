/** @import { Player } from "../net/frames.js" */
import { element, make } from "../dom.js";

/** @param {string | number} value */
export const figure = (value) => make("td", { class: "figure" }, String(value));

/**
 * @param {Player} player
 * @param {string | undefined} gameId
 * @param {(Node | string)[]} more
 */
export const nameCell = ({ name }, gameId, ...more) =>
  make(
    "td",
    { class: "name" },
    make(gameId ? "a" : "bdi", gameId ? { href: `/games/${gameId}` } : {}, name),
    ...more,
  );

/** @param {number} cards */
export const homeBar = (cards) =>
  make("progress", { max: 52, value: cards, "aria-label": `${cards} of 52 cards home` });

/**
 * @param {string} key
 * @param {boolean} mine
 * @param {HTMLElement[]} cells
 */
export const row = (key, mine, cells) =>
  make("tr", { "data-key": key, class: mine ? "mine" : "" }, ...cells);

/**
 * Only cells that differ are replaced, so that a link survives from press to release.
 * @param {string} id Of the rows' parent. Its `-table` or its `-empty` is shown, if there is one.
 * @param {HTMLElement[]} rows
 */
export function fill(id, rows) {
  const body = element(id);
  const shown = new Map([...body.children].map((old) => [old.getAttribute("data-key"), old]));
  for (const [index, fresh] of rows.entries()) {
    const kept = shown.get(fresh.getAttribute("data-key")) ?? fresh;
    for (const [column, cell] of [...fresh.children].entries()) {
      if (!kept.children[column]?.isEqualNode(cell)) kept.children[column]?.replaceWith(cell);
    }
    if (body.children[index] !== kept) body.insertBefore(kept, body.children[index] ?? null);
  }
  while (body.children.length > rows.length) body.lastElementChild?.remove();
  document.getElementById(`${id}-table`)?.toggleAttribute("hidden", rows.length === 0);
  document.getElementById(`${id}-empty`)?.toggleAttribute("hidden", rows.length > 0);
}
