/** @import { LiveFrame } from "../net/frames.js" */

import { make } from "../dom.js";
import { modeOf } from "../modes.js";
import { Socket } from "../net/socket.js";
import { figure, fill, homeBar, nameCell, row } from "./rows.js";
import { Channel } from "./watch/channel.js";

const channel = new Channel();

new Socket("watch", (frame) => {
  if (frame.type !== "live") return;
  fill("games", frame.games.map(gameRow));
  fill("races", frame.races.map(raceRow));
  channel.offer(frame.games);
});

/** @param {LiveFrame["games"][number]} game */
function gameRow({ id, player, kind, cards_home, watching }) {
  const cells = [
    nameCell(player, id),
    make("td", {}, modeOf({ kind }).name),
    make("td", {}, homeBar(cards_home)),
  ];
  return row(id, false, [...cells, figure(watching)]);
}

/** @param {LiveFrame["races"][number]} race */
function raceRow(race) {
  const title = race.daily ? "Daily race" : race.public ? "Public race" : "Friendly race";
  const name = make("td", { class: "name" }, make("a", { href: `/races/${race.id}` }, title));
  return row(race.id, false, [name, figure(race.racers), figure(race.watching)]);
}
