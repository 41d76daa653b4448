/** @import { Tournament } from "../net/frames.js" */
import { gettext, interpolate, ngettext } from "../i18n.js";
import { formatTime } from "../widgets/time-format.js";

const DAY_MS = 24 * 3600 * 1000;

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
  return interpolate(text, { time: timeLeftText(Date.parse(until) - now) });
}

/** @param {number} ms */
export function timeLeftText(ms) {
  const roundedUp = Math.max(0, Math.ceil(ms / 1000) * 1000);
  const [days, time] = [Math.floor(roundedUp / DAY_MS), formatTime(roundedUp % DAY_MS)];
  if (days === 0) return time;
  const hours = Math.floor((roundedUp % DAY_MS) / 3_600_000);
  const text = ngettext("%(days)s day %(hours)s h", "%(days)s days %(hours)s h", days);
  return interpolate(text, { days, hours });
}
