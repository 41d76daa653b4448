/** @import { Ghost, Progress } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { element, setText } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { setting } from "../settings.js";
import { formatFinalTime } from "../widgets/time-format.js";
import { drawProgressBars, recordedBar, TICK_MS } from "./progress-bars.js";

const LABELS = {
  leader: gettext("Leader: %(name)s"),
  median: gettext("Median: %(name)s"),
  own_best: gettext("Your best"),
};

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
  const draw = () => {
    const shown = setting("ghosts") === "true" ? ghosts : [];
    drawProgressBars(shown.map((ghost) => progressBar(ghost, link.clock.elapsedMs)));
    const hasResult = shown.length > 0 && link.progress.status !== "playing";
    element("ghost-result").hidden = !hasResult;
    if (hasResult) setText("ghost-result", resultText(shown, link.progress));
  };
  draw();
  setInterval(draw, TICK_MS);
}

/**
 * Whether the player beat the ghosts, and by how much.
 * @param {Ghost[]} ghosts
 * @param {Progress} game An ended game.
 */
function resultText(ghosts, { status, elapsed_ms }) {
  const count = ghosts.length;
  if (status !== "won") return ngettext("The ghost wins.", "The ghosts win.", count);
  const times = ghosts.map(({ pace }) => pace.at(-1)?.[0] ?? 0);
  const beaten = times.filter((ms) => elapsed_ms < ms).length;
  const values = {
    beaten,
    count,
    time: formatFinalTime(Math.abs(Math.min(...times) - elapsed_ms)),
  };
  if (beaten === count) {
    const text = ngettext(
      "You beat the ghost by %(time)s.",
      "You beat every ghost, by %(time)s or more.",
      count,
    );
    return interpolate(text, values);
  }
  const text = beaten
    ? gettext("You beat %(beaten)s of %(count)s ghosts. The fastest was %(time)s ahead.")
    : ngettext(
        "The ghost beat you by %(time)s.",
        "The ghosts beat you. The fastest was %(time)s ahead.",
        count,
      );
  return interpolate(text, values);
}

/**
 * @param {Ghost} ghost
 * @param {number} elapsedMs
 */
function progressBar({ role, player, game, pace }, elapsedMs) {
  return recordedBar(game, interpolate(LABELS[role], { name: player.name }), pace, elapsedMs);
}
