import { Socket } from "../net/socket.js";
import { element } from "./dom.js";

// On a busy site results arrive all the time, and each open board asks for its own page.
const PAUSE_MS = 1000;

let outdated = false;
let refreshing = false;

async function refresh() {
  if (refreshing || !outdated || document.hidden) return;
  [refreshing, outdated] = [true, false];
  try {
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
    const shown = element("board");
    if (fresh && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
  } catch {
    // The socket is down too, and its first frame on return asks again.
  }
  setTimeout(() => {
    refreshing = false;
    refresh();
  }, PAUSE_MS);
}

new Socket("boards", ({ type }) => {
  outdated ||= type === "boards_changed";
  refresh();
});
document.addEventListener("visibilitychange", refresh);
