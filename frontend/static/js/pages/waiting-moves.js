// Every page sends the moves that a table left unsent. The code for it loads only if there are any.

/** @import { Outcome } from "../net/delivery.js" */
import { keptKeys, OUTBOX_PREFIX } from "../storage.js";

/** @type {Set<string>} */
const beingSent = new Set();

sendAll();
addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden || sendAll());

async function sendAll() {
  const gameIds = keptKeys()
    .filter((key) => key.startsWith(OUTBOX_PREFIX))
    .map((key) => key.slice(OUTBOX_PREFIX.length))
    .filter((id) => !(isOnThisPage(id) && document.querySelector("#game[data-role=player]")));
  if (gameIds.length === 0 || !navigator.onLine) return;
  const { Delivery } = await import("../net/delivery.js");
  for (const id of gameIds.filter((id) => !beingSent.has(id))) {
    beingSent.add(id);
    new Delivery(id, (outcome) => {
      beingSent.delete(id);
      tell(id, outcome);
    });
  }
}

/** @param {string} gameId */
function isOnThisPage(gameId) {
  return location.pathname === `/games/${gameId}`;
}

/**
 * @param {string} gameId
 * @param {Outcome} outcome
 */
function tell(gameId, outcome) {
  // Elsewhere it may be read by someone else who uses this browser, and is not their business.
  if (outcome === "signed_out" && !isOnThisPage(gameId)) return;
  const wordings = document.querySelector("template#waiting-moves");
  if (!(wordings instanceof HTMLTemplateElement)) return;
  const notice = wordings.content.querySelector(`[data-outcome=${outcome}]`)?.cloneNode(true);
  if (!(notice instanceof HTMLElement)) return;
  notice.dataset.game = gameId;
  notice.querySelector("a:not([href])")?.setAttribute("href", `/games/${gameId}`);
  notice.querySelector("button")?.addEventListener("click", () => notice.remove());
  document.querySelector(`#page-notices [data-game="${CSS.escape(gameId)}"]`)?.remove();
  document.getElementById("page-notices")?.append(notice);
}
