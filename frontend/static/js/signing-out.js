// When a player signs out, or someone signs in over them, nothing of theirs stays in the browser.

import { OFFLINE_GAME_PREFIX, OUTBOX_PREFIX, saveLocal, storedKeys } from "./storage.js";

const COOKIE = "player_left";
// Everything else in storage belongs to a player.
const DEVICE_KEYS = ["settings", "theme", "tips shown"];
const TIME_TO_SEND_MS = 3000;
const POLL_MS = 100;

const otherTabs = new BroadcastChannel(COOKIE);

const hasWaitingMoves = () => storedKeys().some((key) => key.startsWith(OUTBOX_PREFIX));

/** @param {string} name */
const hasCookie = (name) => document.cookie.split("; ").some((pair) => pair.startsWith(`${name}=`));

/** @returns {boolean} Whether waiting moves were removed. */
export function forgetPlayerWhoLeft() {
  otherTabs.onmessage = () =>
    document.querySelector("#game[data-role=player]") && location.reload();
  if (!hasCookie(COOKIE)) return false;
  const hadMoves = hasWaitingMoves();
  // Offline games belong to no player, so a guest who signs in to an account keeps them.
  const keepsOfflineGames = hasCookie("player");
  for (const key of storedKeys()) {
    const isOfflineGame = key.startsWith(OFFLINE_GAME_PREFIX);
    if (!DEVICE_KEYS.includes(key) && !(isOfflineGame && keepsOfflineGames)) saveLocal(key, null);
  }
  // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
  document.cookie = `${COOKIE}=; path=/; max-age=0`;
  otherTabs.postMessage(null);
  return hadMoves;
}

/**
 * Holds back a form that ends the player's session until their moves are sent, or they agree to
 * lose them. The form has the question in `data-ends-session`.
 * @param {HTMLFormElement} form
 * @param {() => void} sendMoves
 */
export function guardWaitingMoves(form, sendMoves) {
  let isWaiting = false;
  form.addEventListener("submit", async (event) => {
    if (!hasCookie("player") || !hasWaitingMoves()) return;
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    sendMoves();
    for (let waitedMs = 0; waitedMs < TIME_TO_SEND_MS && hasWaitingMoves(); waitedMs += POLL_MS) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    isWaiting = false;
    if (!hasWaitingMoves() || confirm(form.dataset.endsSession)) submitBy(form, event.submitter);
  });
}

/**
 * `requestSubmit` would be taken for a double click, and `submit` knows nothing of buttons.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function submitBy(form, button) {
  if (button instanceof HTMLButtonElement) {
    const { name, value } = button;
    if (name)
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    if (button.hasAttribute("formaction")) form.action = button.formAction;
  }
  form.submit();
}
