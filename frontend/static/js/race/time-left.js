import { interpolate, ngettext } from "../i18n.js";
import { formatTime } from "../widgets/time-format.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * The time until a start: as on a clock, or in days if it is two or more.
 * @param {number} ms
 */
export function timeLeftText(ms) {
  if (ms < 2 * DAY_MS) return formatTime(Math.ceil(ms / 1000) * 1000);
  const count = Math.round(ms / DAY_MS);
  return interpolate(ngettext("%(count)s day", "%(count)s days", count), { count });
}
