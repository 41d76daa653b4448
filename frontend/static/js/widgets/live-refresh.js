import { Socket } from "../net/socket.js";

// On a busy site results arrive all the time, and every open page makes its own request.
const PAUSE_MS = 1000;

// The part of the page to fetch again: on any leaderboard change if the attribute is "boards", or
// only after a ruling if it is "rulings". Its URL is in `data-from`, and defaults to the page's.
const SELECTOR = "[data-follows]";

/** @param {() => void} onRefresh */
export function refreshLive(onRefresh = () => {}) {
  // A part that does not say how many rulings it has seen may be out of date already.
  let rulingsSeen = Number(document.querySelector(SELECTOR)?.getAttribute("data-rulings") ?? -1);
  let outdated = false;
  let refreshing = false;

  async function refresh() {
    if (refreshing || !outdated || document.hidden) return;
    [refreshing, outdated] = [true, false];
    try {
      if (await fetchAgain()) onRefresh();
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
