// A browser's storage may be full or switched off. The page then works on from its memory.

/** The start of the key under which a game's unsent commands are kept. Its id follows. */
export const OUTBOX_PREFIX = "outbox ";

export function keptKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {any} Null if nothing readable is kept.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null to forget.
 * @returns {boolean} Whether it will outlast the page.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
