/** @import { Player } from "../net/frames.js" */
import { element, make } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";

/** @param {string | number} value */
export const valueCell = (value) => make("td", { class: "figure" }, String(value));

/** @param {Player} player */
export const displayName = ({ name, bot }) =>
  bot ? interpolate(gettext("BOT %(name)s"), { name }) : name;

/**
 * If it needs two lines, a name such as BraveOtter123 breaks between its words, not inside one.
 * @param {Player} player
 */
export function nameElement(player) {
  const words = displayName(player).split(/(?<=\p{Ll})(?=[\p{Lu}\d])/u);
  return make("bdi", {}, ...words.flatMap((word) => [make("wbr", {}), word]).slice(1));
}

/**
 * @param {Player} player
 * @param {string | undefined} gameId
 * @param {(Node | string)[]} more
 */
export const nameCell = (player, gameId, ...more) =>
  make(
    "td",
    { class: "name" },
    gameId ? make("a", { href: `/games/${gameId}` }, nameElement(player)) : nameElement(player),
    ...more,
  );

/** @param {number} cards */
export const cardsHomeText = (cards) =>
  interpolate(ngettext("%(count)s of 52 cards home", "%(count)s of 52 cards home", cards), {
    count: cards,
  });

/** @param {number} moves */
export const movesText = (moves) =>
  interpolate(ngettext("%(count)s move", "%(count)s moves", moves), { count: moves });

/** @param {number} viewers */
export const watchingText = (viewers) =>
  interpolate(ngettext("%(count)s watching", "%(count)s watching", viewers), { count: viewers });

/** @param {number} cards */
export const cardsHomeBar = (cards) =>
  make("progress", { max: 52, value: cards, "aria-label": cardsHomeText(cards) });

/**
 * @param {string} key
 * @param {boolean} mine
 * @param {HTMLElement[]} cells
 */
export const row = (key, mine, cells) =>
  make("tr", { "data-key": key, class: mine ? "mine" : "" }, ...cells);

/**
 * Updates a table or list. Only changed cells are replaced, so a link is not swapped mid-click.
 * @param {string} id The id of the rows' parent. If `#<id>-table` and `#<id>-empty` exist, one of
 *   them is shown.
 * @param {HTMLElement[]} rows
 */
export function updateRows(id, rows) {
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
