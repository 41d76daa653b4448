// Local storage may be full or disabled. The page then keeps working from memory.

/** A game's unsent commands are stored under this prefix followed by the game's id. */
export const OUTBOX_PREFIX = "outbox ";

/** Likewise a practice game that the browser runs by itself. */
export const OFFLINE_GAME_PREFIX = "local ";

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {any} Null if nothing readable is stored.
 */
export function loadLocal(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null removes the key.
 * @returns {boolean} Whether it was stored.
 */
export function saveLocal(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
