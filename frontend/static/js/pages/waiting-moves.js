// Every page sends moves that a game left unsent. The sending code loads only if there are any.

/** @import { Outcome } from "../net/background-sender.js" */
import { forgetPlayerWhoLeft, guardWaitingMoves } from "../signing-out.js";
import { OUTBOX_PREFIX, storedKeys } from "../storage.js";

/** @type {Set<string>} */
const beingSent = new Set();

if (forgetPlayerWhoLeft()) showNotice("", "removed");
for (const form of document.forms) if (form.dataset.endsSession) guardWaitingMoves(form, sendAll);
sendAll();
addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden || sendAll());

async function sendAll() {
  const gameIds = storedKeys()
    .filter((key) => key.startsWith(OUTBOX_PREFIX))
    .map((key) => key.slice(OUTBOX_PREFIX.length))
    .filter((id) => !(isOnThisPage(id) && document.querySelector("#game[data-role=player]")));
  if (gameIds.length === 0 || !navigator.onLine) return;
  const { BackgroundSender } = await import("../net/background-sender.js");
  for (const id of gameIds.filter((id) => !beingSent.has(id))) {
    beingSent.add(id);
    new BackgroundSender(id, (outcome) => {
      beingSent.delete(id);
      showNotice(id, outcome);
    });
  }
}

/** @param {string} gameId */
function isOnThisPage(gameId) {
  return location.pathname === `/games/${gameId}`;
}

/**
 * @param {string} gameId
 * @param {Outcome | "removed"} outcome
 */
function showNotice(gameId, outcome) {
  // On other pages, someone else who shares this browser might read the notice.
  if (outcome === "signed_out" && !isOnThisPage(gameId)) return;
  const template = document.querySelector("template#waiting-moves");
  if (!(template instanceof HTMLTemplateElement)) return;
  const notice = template.content.querySelector(`[data-outcome=${outcome}]`)?.cloneNode(true);
  if (!(notice instanceof HTMLElement)) return;
  notice.dataset.game = gameId;
  notice.querySelector("a:not([href])")?.setAttribute("href", `/games/${gameId}`);
  notice.querySelector("button")?.addEventListener("click", () => notice.remove());
  document.querySelector(`#page-notices [data-game="${CSS.escape(gameId)}"]`)?.remove();
  document.getElementById("page-notices")?.append(notice);
}
