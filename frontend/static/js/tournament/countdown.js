/** @import { Tournament } from "../net/frames.js" */
import { gettext, interpolate } from "../i18n.js";
import { timeLeftText } from "../race/time-left.js";

/**
 * @param {Tournament} tournament
 * @param {number} now The server's time.
 */
export function countdownText({ phase, cancelled, opens_at, closes_at }, now) {
  if (phase === "finished") return cancelled ? gettext("Cancelled") : gettext("Finished");
  const [text, until] =
    phase === "scheduled"
      ? [gettext("Opens in %(time)s"), opens_at]
      : [gettext("Closes in %(time)s"), closes_at];
  return interpolate(text, { time: timeLeftText(Math.max(0, Date.parse(until) - now)) });
}
