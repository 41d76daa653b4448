import { Socket } from "../net/socket.js";

// On a busy site results arrive all the time, and each open page asks for itself.
const PAUSE_MS = 1000;

// The part of the page that is fetched again on any change to the "boards", or only on "rulings".
// It comes from the address in `data-from`, or else from the page's own.
const SELECTOR = "[data-follows]";

/** @param {() => void} refreshed */
export function follow(refreshed = () => {}) {
  let rulingsSeen = -1;
  let outdated = false;
  let refreshing = false;

  async function refresh() {
    if (refreshing || !outdated || document.hidden) return;
    [refreshing, outdated] = [true, false];
    try {
      if (await fetchAgain()) refreshed();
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
    const follows = document.querySelector(SELECTOR)?.getAttribute("data-follows");
    outdated ||= follows === "boards" || frame.rulings !== rulingsSeen;
    rulingsSeen = frame.rulings;
    refresh();
  });
  document.addEventListener("visibilitychange", refresh);
}

async function fetchAgain() {
  const shown = document.querySelector(SELECTOR);
  const html = await (await fetch(shown?.getAttribute("data-from") ?? location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(SELECTOR);
  if (!fresh || fresh.isEqualNode(shown)) return false;
  shown?.replaceWith(fresh);
  return true;
}
