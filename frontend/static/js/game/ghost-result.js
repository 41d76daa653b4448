/** @import { Ghost, Progress } from "../net/frames.js" */
import { gettext, interpolate, ngettext } from "../i18n.js";
import { formatFinalTime } from "../widgets/time-format.js";

/**
 * How an ended game compares with the ghosts. A slower win may still be the shorter one, so a
 * ghost that was faster is never said to have beaten it.
 * @param {Ghost[]} ghosts
 * @param {Progress} game
 */
export function ghostResult(ghosts, { status, elapsed_ms, moves }) {
  if (status !== "won") return ngettext("The ghost wins.", "The ghosts win.", ghosts.length);
  return `${byTime(ghosts, elapsed_ms)} ${byMoves(ghosts, moves)}`.trim();
}

/**
 * @param {Ghost[]} ghosts
 * @param {number} ownMs
 */
function byTime(ghosts, ownMs) {
  const times = ghosts.map(({ pace }) => pace.at(-1)?.[0] ?? 0);
  const [count, beaten] = [times.length, times.filter((ms) => ownMs < ms).length];
  const gapMs = Math.abs(Math.min(...times) - ownMs);
  let text = ngettext(
    "The ghost was %(time)s faster.",
    "The fastest ghost was %(time)s faster.",
    count,
  );
  // Times are shown in tenths of a second.
  if (gapMs < 100) {
    text = ngettext(
      "You were level with the ghost.",
      "You were level with the fastest ghost.",
      count,
    );
  } else if (beaten === count) {
    text = ngettext(
      "You beat the ghost by %(time)s.",
      "You beat every ghost, by %(time)s or more.",
      count,
    );
  } else if (beaten) {
    text = gettext("You beat %(beaten)s of %(count)s ghosts. The fastest was %(time)s ahead.");
  }
  return interpolate(text, { beaten, count, time: formatFinalTime(gapMs) });
}

/**
 * @param {Ghost[]} ghosts
 * @param {number} own
 */
function byMoves(ghosts, own) {
  const [count, beaten] = [ghosts.length, ghosts.filter(({ moves }) => own < moves).length];
  const moves = (ghosts[0]?.moves ?? 0) - own;
  if (beaten === 0) return "";
  const text =
    count === 1
      ? ngettext("You took %(moves)s move fewer.", "You took %(moves)s moves fewer.", moves)
      : gettext("You took fewer moves than %(beaten)s of the %(count)s ghosts.");
  return interpolate(text, { beaten, count, moves });
}
