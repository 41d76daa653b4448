/** @import { InitialState } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
import { setText } from "../dom.js";
import { drawProgressBars, recordedBar, TICK_MS } from "../game/progress-bars.js";
import { gettext } from "../i18n.js";

/**
 * Shows how far each computer rival has come at the current game time.
 * @param {GameLink} link
 * @param {InitialState} initial
 */
export function accompany(link, { computer_rivals: rivals = [] }) {
  setText("lanes-title", gettext("Computer rivals · unrated"));
  const draw = () =>
    drawProgressBars(
      rivals.map(({ name, pace }) => recordedBar(name, name, pace, link.clock.elapsedMs)),
    );
  setInterval(draw, TICK_MS);
  return { draw };
}
