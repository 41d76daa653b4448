import { interpolate, ngettext } from "../i18n.js";
import { formatTime } from "../widgets/time-format.js";

const MINUTE_MS = 60 * 1000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/**
 * The time that is left, as people say it: "5 hours". The end is counted down on a clock.
 * @param {number} ms
 * @param {number} clockMs How much of the end.
 */
export function timeLeftText(ms, clockMs = HOUR_MS) {
  const wholeSecondsMs = Math.ceil(ms / 1000) * 1000;
  if (wholeSecondsMs < clockMs) return formatTime(wholeSecondsMs);
  if (ms < 2 * HOUR_MS) {
    const count = Math.round(ms / MINUTE_MS);
    return interpolate(ngettext("%(count)s minute", "%(count)s minutes", count), { count });
  }
  if (ms < 2 * DAY_MS) {
    const count = Math.round(ms / HOUR_MS);
    return interpolate(ngettext("%(count)s hour", "%(count)s hours", count), { count });
  }
  const count = Math.round(ms / DAY_MS);
  return interpolate(ngettext("%(count)s day", "%(count)s days", count), { count });
}
