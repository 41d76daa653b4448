/** @import { Ghost } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { setting } from "../settings.js";
import { formatTime } from "../widgets/time-format.js";
import { drawProgressBars } from "./progress-bars.js";

const LABELS = {
  leader: gettext("Leader: %(name)s"),
  median: gettext("Median: %(name)s"),
  own_best: gettext("Your best"),
};
const TICK_MS = 500;

/**
 * Shows recorded wins of this deal, each with the progress that it had at the current game time.
 * @param {GameLink} link
 * @param {Ghost[]} [known] The answer to a daily's start has them already.
 */
export async function showGhosts(link, known) {
  /** @type {Ghost[]} */
  const ghosts =
    known ?? JSON.parse(await fetchWithRetry(`/api/v1/games/${link.progress.id}/ghosts`));
  if (ghosts.length === 0) return;
  setText("lanes-title", gettext("Recordings of real games"));
  const draw = () =>
    drawProgressBars(
      setting("ghosts") === "true"
        ? ghosts.map((ghost) => progressBar(ghost, link.clock.elapsedMs))
        : [],
    );
  draw();
  setInterval(draw, TICK_MS);
}

/**
 * @param {Ghost} ghost
 * @param {number} elapsedMs
 */
function progressBar({ role, player, game, pace }, elapsedMs) {
  const [atMs = 0, home = 0] = pace.findLast(([ms]) => ms <= elapsedMs) ?? [];
  const name = interpolate(LABELS[role], { name: player.name });
  return { key: game, name, home, note: home === 52 ? formatTime(atMs) : String(home) };
}
