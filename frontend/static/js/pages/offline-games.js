// Lists unfinished offline games. The rules that read them load only if there are any.

import { element } from "../dom.js";
import { OFFLINE_GAME_PREFIX, storedKeys } from "../storage.js";

if (storedKeys().some((key) => key.startsWith(OFFLINE_GAME_PREFIX))) {
  const links = (await import("../offline-games.js")).linksToUnfinished();
  element("offline-links").append(...links);
  element("offline-games").hidden = links.length === 0;
}
