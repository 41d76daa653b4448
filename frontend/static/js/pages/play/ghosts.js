/** @import { Player } from "../../net/frames.js" */
/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Mark } from "../replay/plot.js" */
import { write } from "../../dom.js";
import { fetchPatiently } from "../../net/fetching.js";
import { clock } from "../clock.js";
import { setting } from "../settings.js";
import { drawLanes } from "./lanes.js";

/** @typedef {{ role: keyof typeof ROLES, player: Player, game: string, pace: Mark[] }} Ghost */

const ROLES = { leader: "Leader", median: "Median", own_best: "Your best" };
const TICK_MS = 500;

/**
 * Show recorded wins on this deal, each as far as it had come at the game's own time.
 * @param {GameLink} link
 */
export async function raceGhosts(link) {
  /** @type {Ghost[]} */
  const ghosts = JSON.parse(await fetchPatiently(`/api/v1/games/${link.progress.id}/ghosts`));
  if (ghosts.length === 0) return;
  write("lanes-title", "Recordings of real games");
  const draw = () =>
    drawLanes(
      setting("ghosts") === "true" ? ghosts.map((ghost) => lane(ghost, link.clock.elapsedMs)) : [],
    );
  draw();
  setInterval(draw, TICK_MS);
}

/**
 * @param {Ghost} ghost
 * @param {number} elapsedMs
 */
function lane({ role, player, game, pace }, elapsedMs) {
  const [atMs = 0, home = 0] = pace.findLast(([ms]) => ms <= elapsedMs) ?? [];
  const name = role === "own_best" ? ROLES[role] : `${ROLES[role]}: ${player.name}`;
  return { key: game, name, home, note: home === 52 ? clock(atMs) : String(home) };
}
