import { keep, recall } from "../storage.js";

const KEY = "settings";

/** Each setting's values, the default first. */
const CHOICES = {
  autoplay: ["true", "false"],
  tap: ["move", "select"],
  deck: ["two", "four"],
  speed: ["normal", "fast", "slow", "off"],
  sound: ["false", "true"],
  ghosts: ["true", "false"],
  tips: ["true", "false"],
};

/** @typedef {keyof typeof CHOICES} Setting */

/** @type {Partial<Record<Setting, string>>} For a browser that keeps nothing. */
const unkept = {};

export const SETTINGS = /** @type {Setting[]} */ (Object.keys(CHOICES));

/** @param {Setting} name */
export function setting(name) {
  const chosen = unkept[name] ?? recall(KEY)?.[name];
  return CHOICES[name].find((value) => value === chosen) ?? CHOICES[name][0] ?? "";
}

/**
 * @param {Setting} name
 * @param {string} value
 */
export function choose(name, value) {
  if (!keep(KEY, { ...recall(KEY), [name]: value })) unkept[name] = value;
}
