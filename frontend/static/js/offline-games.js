// Links to the practice games that this browser runs by itself.

import { make } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";
import { localLogs } from "./net/local-game.js";
import { findVariant } from "./variants.js";

export const OFFLINE_PATH = "/offline";

/**
 * @param {number} deal
 * @param {string} variant
 */
export function practiceUrl(deal, variant) {
  return `${OFFLINE_PATH}?${new URLSearchParams({ number: String(deal), variant })}`;
}

/**
 * @param {string} href
 * @param {string} name
 */
export const continueLink = (href, name) =>
  make("a", { class: "button", href }, interpolate(gettext("Continue: %(game)s"), { game: name }));

export function linksToUnfinished() {
  return localLogs()
    .filter(({ ended, events }) => !ended && events.length > 0)
    .flatMap(({ deal, variant }) => {
      try {
        return continueLink(practiceUrl(deal, variant), `${findVariant(variant).name} #${deal}`);
      } catch {
        // The site no longer has this variant.
        return [];
      }
    });
}
