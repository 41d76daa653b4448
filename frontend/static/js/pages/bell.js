// Keeps the header's count of unread items up to date, while the page is in sight.

import { element } from "../dom.js";
import { Socket } from "../net/socket.js";

// Someone who only passes through a page costs the server no socket.
const CONNECT_AFTER_MS = 1500;

const badge = element("unread");
/** @type {Socket | undefined} */
let socket;

function connectIfVisible() {
  socket?.close();
  socket = undefined;
  if (document.hidden) return;
  socket = new Socket("inbox", (frame) => {
    if (frame.type === "inbox") show(frame.unread);
    else if (frame.type === "refused" && frame.code === "unauthorized") socket?.close();
  });
  socket.quiet = true;
}

/** @param {number} unread */
function show(unread) {
  const hasNews = unread > Number(badge.textContent);
  badge.textContent = String(unread);
  badge.hidden = unread === 0;
  if (hasNews && document.querySelector("[data-reloads-on-news]")) location.reload();
}

setTimeout(connectIfVisible, CONNECT_AFTER_MS);
document.addEventListener("visibilitychange", connectIfVisible);
