// The signed-in player's running games, kept in the browser for the offline page. Their cards may
// be sealed to everyone else, so they are kept only while the `player` cookie names their player.

/** @import { GameEvent, Progress, StateFrame } from "./net/frames.js" */
/** @import { GameLink } from "./net/game-link.js" */
/** @import { Warnings } from "./game/warnings.js" */
import { readWarnings } from "./game/warnings.js";
import { loadLocal, OUTBOX_PREFIX, saveLocal, storedKeys } from "./storage.js";

/**
 * @typedef {object} SavedTable What the server had confirmed. Later moves are in the outbox.
 * @property {string} path
 * @property {string} title
 * @property {StateFrame} state
 * @property {Warnings} [warnings]
 * @property {number} savedAt
 */

const PREFIX = "table ";
const SAVE_EVERY_MS = 1000;
const MAX_CHECKED = 100;
// By then, the server has ended the game.
const A_WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** @param {Progress} [game] */
const mayKeep = (game) =>
  game?.status === "playing" && document.cookie.split("; ").includes(`player=${game.player?.id}`);

const keys = () => storedKeys().filter((key) => key.startsWith(PREFIX));

function forgetOthersTables() {
  for (const key of keys()) {
    const saved = loadLocal(key);
    const isWanted = mayKeep(saved?.state?.game) && Date.now() - saved.savedAt < A_WEEK_MS;
    if (!isWanted) saveLocal(key, null);
  }
}

/** @returns {SavedTable[]} The latest first. */
export function savedTables() {
  forgetOthersTables();
  return keys()
    .map(loadLocal)
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** @param {string} gameId */
export const forgetTable = (gameId) => saveLocal(PREFIX + gameId, null);

/** Forgets the tables of games that have ended, or gone on, somewhere else. */
export async function forgetOutdatedTables() {
  const others = savedTables().filter(({ path }) => path !== location.pathname);
  const ids = others.slice(0, MAX_CHECKED).map(({ state }) => state.game.id);
  if (ids.length === 0 || !navigator.onLine) return;
  /** @type {Record<string, number> | null} */
  const running = await fetch(`/running-games?${new URLSearchParams(ids.map((id) => ["id", id]))}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (!running) return;
  for (const id of ids) {
    const seq = running[id] ?? Infinity;
    // Sending a game's waiting moves brings its table up to date.
    const isBeingSent = loadLocal(OUTBOX_PREFIX + id) !== null;
    if (!isBeingSent && seq > loadLocal(PREFIX + id)?.state.events.length) forgetTable(id);
  }
}

/**
 * Saves a table as its game goes on. That is not done during a move, which has to be quick.
 * @param {GameLink} link
 * @param {StateFrame} state
 * @param {string} title
 */
export function keepSaved(link, state, title) {
  if (!navigator.serviceWorker) return;
  let savedSeq = -1;
  const saveIfChanged = () => {
    const { connection, events, progress, clock } = link;
    if (connection === "signed_out") forgetTable(progress.id);
    else if (events.length !== savedSeq) {
      savedSeq = events.length;
      const now = { ...progress, elapsed_ms: clock.elapsedMs };
      save({ path: location.pathname, title, state, warnings: readWarnings() }, now, events);
    }
  };
  saveIfChanged();
  setInterval(saveIfChanged, SAVE_EVERY_MS);
  addEventListener("pagehide", saveIfChanged);
  document.addEventListener("visibilitychange", saveIfChanged);
}

/**
 * For a game that has moved on without its table.
 * @param {Progress} progress
 * @param {GameEvent[]} events
 */
export function updateSavedTable(progress, events) {
  const saved = loadLocal(PREFIX + progress.id);
  if (saved?.state) save(saved, progress, events);
}

/**
 * @param {Omit<SavedTable, "savedAt">} table
 * @param {Progress} progress
 * @param {GameEvent[]} events
 */
function save(table, progress, events) {
  const state = {
    ...table.state,
    game: { ...table.state.game, paused: false, ...progress },
    events,
  };
  const key = PREFIX + progress.id;
  const isSaved = mayKeep(progress) && saveLocal(key, { ...table, state, savedAt: Date.now() });
  // With full storage, an older position would be worse than none: moves made on it are dropped.
  if (!isSaved) saveLocal(key, null);
}
