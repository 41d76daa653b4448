import { Socket } from "../net/socket.js";

// On a busy site results arrive all the time, and each open page asks for itself.
const PAUSE_MS = 1000;

// The part of the page that is fetched again on any change to the "boards", or only on "rulings".
const SELECTOR = "[data-follows]";
const follows = document.querySelector(SELECTOR)?.getAttribute("data-follows");

let rulingsSeen = -1;
let outdated = false;
let refreshing = false;

async function refresh() {
  if (refreshing || !outdated || document.hidden) return;
  [refreshing, outdated] = [true, false];
  try {
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(SELECTOR);
    const shown = document.querySelector(SELECTOR);
    if (fresh && !fresh.isEqualNode(shown)) shown?.replaceWith(fresh);
  } catch {
    outdated = true;
  }
  setTimeout(() => {
    refreshing = false;
    refresh();
  }, PAUSE_MS);
}

new Socket("boards", (frame) => {
  if (frame.type !== "boards_changed") return;
  outdated ||= follows === "boards" || frame.rulings !== rulingsSeen;
  rulingsSeen = frame.rulings;
  refresh();
});
document.addEventListener("visibilitychange", refresh);
