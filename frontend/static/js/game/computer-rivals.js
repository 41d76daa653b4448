/** @import { ComputerRival } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { drawProgressBars, recordedBar, TICK_MS } from "./progress-bars.js";

/**
 * Shows how far each computer rival has come at the current game time.
 * @param {GameLink} link
 * @param {ComputerRival[]} rivals
 */
export function showComputerRivals(link, rivals) {
  setText("lanes-title", gettext("Computer rivals · unrated"));
  const draw = () =>
    drawProgressBars(
      rivals.map(({ name, pace }) => recordedBar(name, name, pace, link.clock.elapsedMs)),
    );
  draw();
  setInterval(draw, TICK_MS);
}
