import { Socket } from "../net/socket.js";

// On a busy site results arrive all the time, and every open page makes its own request.
const PAUSE_MS = 1000;
const CHECK_MS = 3000;

// The part of the page to fetch again. Its URL is in `data-from`, and defaults to the page's.
// The attribute says when:
// - "rulings": after a ruling.
// - "boards": again and again, while it waits for a result to reach the leaderboards.
// - the path of one leaderboard's socket: when its version differs from `data-version`,
//   or after a ruling.
// While it has `data-checking`, the win that it shows may yet be held, so it is fetched again too.
// With `data-awaits-news` anywhere inside, it is fetched whenever the inbox changes.
const SELECTOR = "[data-follows]";

/** @param {() => void} onRefresh */
export function refreshLive(onRefresh = () => {}) {
  let versionSeen = attribute("version");
  // Without a version or a count of rulings, the part may be out of date already.
  let rulingsSeen = versionSeen === undefined ? Number(attribute("rulings") ?? -1) : undefined;
  let outdated = attribute("follows") === "boards";
  let refreshing = false;

  async function refresh() {
    if (refreshing || !outdated || document.hidden) return;
    [refreshing, outdated] = [true, false];
    try {
      if (await fetchAgain()) onRefresh();
      outdated ||= attribute("follows") === "boards";
    } catch {
      outdated = true;
    }
    setTimeout(() => {
      refreshing = false;
      refresh();
    }, PAUSE_MS);
  }

  const checkTimer = setInterval(() => {
    if (attribute("checking") !== undefined) outdated = true;
    else if (attribute("follows") !== "boards") clearInterval(checkTimer);
    refresh();
  }, CHECK_MS);

  new Socket(versionSeen === undefined ? "rulings" : String(attribute("follows")), (frame) => {
    // The viewer has lost the right to see it, as after leaving a private club.
    if (frame.type === "refused" && frame.code === "not_found") location.reload();
    if (frame.type !== "boards_changed") return;
    rulingsSeen ??= frame.rulings;
    outdated ||= frame.rulings !== rulingsSeen || frame.version !== versionSeen;
    [rulingsSeen, versionSeen] = [frame.rulings, frame.version];
    refresh();
  });
  if (document.querySelector("[data-awaits-news]"))
    new Socket("inbox", () => {
      outdated = true;
      refresh();
    });
  document.addEventListener("visibilitychange", refresh);
}

/** @param {string} name */
const attribute = (name) =>
  document.querySelector(SELECTOR)?.getAttribute(`data-${name}`) ?? undefined;

async function fetchAgain() {
  const shown = document.querySelector(SELECTOR);
  const url = attribute("from") ?? location.href;
  const html = await (await fetch(url, { headers: { "X-Refresh": "1" } })).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(SELECTOR);
  if (!fresh || fresh.isEqualNode(shown)) return false;
  shown?.replaceWith(fresh);
  return true;
}
