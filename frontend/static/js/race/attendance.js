/** @import { Race } from "../net/frames.js" */
import { gettext } from "../i18n.js";
import { Socket } from "../net/socket.js";

/** @type {Socket | undefined} */
let socket;

/** Shows who is in the room of a match's race. Call it again when the list has been replaced. */
export function followAttendance() {
  socket?.close();
  const list = document.getElementById("attendance");
  if (!list?.dataset.race) return;
  socket = new Socket(`races/${list.dataset.race}`, (frame) => {
    if (frame.type === "race") draw(list, frame.race);
  });
}

/**
 * @param {HTMLElement} list
 * @param {Race} race
 */
function draw(list, { racers }) {
  for (const state of list.querySelectorAll("[data-player]")) {
    const id = state.getAttribute("data-player");
    const isHere = racers.some(({ player, away }) => player.id === id && !away);
    state.textContent = isHere ? gettext("In the room") : gettext("Not in the room");
  }
}
