/** @import { LiveFrame } from "../net/frames.js" */

import { make } from "../dom.js";
import { gettext } from "../i18n.js";
import { modeOf } from "../modes.js";
import { Socket } from "../net/socket.js";
import { findVariant, isClassic } from "../variants.js";
import { FeaturedGame } from "../watch/featured-game.js";
import { cardsHomeBar, nameCell, row, updateRows, valueCell } from "../widgets/rows.js";

const featuredGame = new FeaturedGame();

new Socket("watch", (frame) => {
  if (frame.type !== "live") return;
  updateRows("games", frame.games.map(gameRow));
  updateRows("races", frame.races.map(raceRow));
  featuredGame.offer(frame.games);
});

/** @param {LiveFrame["games"][number]} game */
function gameRow({ id, player, kind, variant: key, cards_home, watching }) {
  const [{ name }, variant] = [modeOf({ kind }), findVariant(key)];
  const cells = [
    nameCell(player, id),
    make("td", {}, isClassic(variant) ? name : `${name} · ${variant.name}`),
    make("td", {}, cardsHomeBar(cards_home)),
  ];
  return row(id, false, [...cells, valueCell(watching)]);
}

/** @param {LiveFrame["races"][number]} race */
function raceRow(race) {
  const title = race.daily
    ? gettext("Daily race")
    : race.public
      ? gettext("Public race")
      : gettext("Friendly race");
  const variant = findVariant(race.variant);
  const link = make("a", { href: `/races/${race.id}`, dir: "auto" }, race.name ?? title);
  const name = make("td", { class: "name" }, link, isClassic(variant) ? "" : ` · ${variant.name}`);
  return row(race.id, false, [name, valueCell(race.racers), valueCell(race.watching)]);
}
