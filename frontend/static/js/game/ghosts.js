/** @import { Ghost } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { element, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { Timeline } from "../replay/timeline.js";
import { newGame } from "../rules/game.js";
import { setting } from "../settings.js";
import { formatFinalTime } from "../widgets/time-format.js";
import { drawProgressBars, recordedBar, TICK_MS } from "./progress-bars.js";

const LABELS = {
  leader: gettext("Leader: %(name)s"),
  median: gettext("Median: %(name)s"),
  own_best: gettext("Your best"),
  shared: "%(name)s",
};
const SPLITS = [13, 26, 39];
const SPLIT_SHOWN_MS = 5000;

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
  let split = { home: 0, atMs: -Infinity };
  const draw = () => {
    const { progress, clock, confirmed, events } = link;
    // Whoever opens a shared win has asked for its ghost.
    const shown = ghosts.filter(({ role }) => role === "shared" || setting("ghosts") === "true");
    const home = SPLITS.findLast((mark) => mark <= progress.cards_home) ?? 0;
    if (confirmed && home > split.home) {
      const timeline = new Timeline(newGame(confirmed.start.board, true));
      timeline.extend(events);
      split = { home, atMs: reachedMs(timeline.progress(), home) || -Infinity };
    }
    const isSplitShown = !link.wasPaused && clock.elapsedMs < split.atMs + SPLIT_SHOWN_MS;
    const title = isSplitShown
      ? interpolate(gettext("Your split at %(home)s cards home"), { home: split.home })
      : gettext("Ghosts of earlier wins");
    setText("lanes-title", title);
    drawProgressBars(
      shown.map(({ role, player, game, pace }) => {
        const name = interpolate(LABELS[role], { name: player.name });
        const bar = recordedBar(game, name, pace, clock.elapsedMs);
        const gapMs = split.atMs - reachedMs(pace, split.home);
        if (isSplitShown) bar.note = (gapMs > 0 ? "+" : "−") + formatFinalTime(Math.abs(gapMs));
        return bar;
      }),
    );
    if (progress.status === "playing") return;
    clearInterval(timer);
    if (shown.length > 0 && progress.status === "won") showResult(shown, link);
  };
  const timer = setInterval(draw, TICK_MS);
  draw();
}

/**
 * @param {[number, number][]} pace
 * @param {number} mark
 */
const reachedMs = (pace, mark) => pace.find(([, home]) => home >= mark)?.[0] ?? 0;

/**
 * Its wording is loaded only now, to keep the play page small.
 * @param {Ghost[]} ghosts
 * @param {GameLink} link
 */
async function showResult(ghosts, link) {
  const { ghostResult } = await import("./ghost-result.js");
  const text = ghostResult(ghosts, link.progress, link.wasPaused);
  setText("ghost-result", text);
  element("ghost-result").hidden = text === "";
}
