/** @import { Deck, Faces } from "./table/faces.js" */
/** @import { Table } from "./table/table.js" */
import { loadLocal, saveLocal } from "./storage.js";

const KEY = "settings";

/** Each setting's values, the default first. */
const CHOICES = {
  autoplay: ["true", "false"],
  tap: ["move", "select"],
  deck: ["two", "four"],
  faces: ["classic", "simple", "large"],
  felt: ["green", "blue", "teal", "wine", "slate"],
  speed: ["normal", "fast", "slow", "off"],
  sound: ["false", "true"],
  ghosts: ["true", "false"],
  tips: ["true", "false"],
};

/** @typedef {keyof typeof CHOICES} Setting */

/** @type {Partial<Record<Setting, string>>} Used when local storage is not available. */
const unsaved = {};

export const SETTINGS = /** @type {Setting[]} */ (Object.keys(CHOICES));

/** @param {Setting} name */
export function setting(name) {
  const chosen = unsaved[name] ?? loadLocal(KEY)?.[name];
  return CHOICES[name].find((value) => value === chosen) ?? CHOICES[name][0] ?? "";
}

/**
 * @param {Setting} name
 * @param {string} value
 */
export function saveSetting(name, value) {
  if (!saveLocal(KEY, { ...loadLocal(KEY), [name]: value })) unsaved[name] = value;
}

/** @type {Record<string, number>} */
const GLIDE_MS = { off: 0, fast: 80, normal: 160, slow: 320 };

/**
 * Gives a table the visitor's felt, cards and animation speed.
 * @param {Table} table
 */
export function applyAppearance(table) {
  table.glideMs = GLIDE_MS[setting("speed")] ?? 0;
  table.deck = /** @type {Deck} */ (setting("deck"));
  table.faces = /** @type {Faces} */ (setting("faces"));
  // A mini table has a felt of its own. Any other colours its whole page.
  (table.root.closest(".screen, [data-felt]") ?? document.body).setAttribute(
    "data-felt",
    setting("felt"),
  );
}
