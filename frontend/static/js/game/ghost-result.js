/** @import { Ghost, Progress } from "../net/frames.js" */
import { gettext, interpolate, ngettext } from "../i18n.js";
import { formatFinalTime } from "../widgets/time-format.js";

/**
 * How a win compares with the ghosts. Each is called what its bar and the splits call it.
 * @param {Ghost[]} ghosts The fastest first.
 * @param {Progress} game
 * @param {boolean} wasPaused
 */
export function ghostResult(ghosts, { elapsed_ms, moves }, wasPaused) {
  const [fastest] = ghosts;
  const time = fastest && !wasPaused ? byTime(fastest, elapsed_ms) : "";
  return `${time} ${byMoves(ghosts, moves)}`.trim();
}

/**
 * A slower win may still be the shorter one, so a faster ghost is never said to have beaten it.
 * @param {Ghost} ghost
 * @param {number} ownMs
 */
function byTime({ role, player, pace }, ownMs) {
  const aheadMs = (pace.at(-1)?.[0] ?? 0) - ownMs;
  const [level, ahead, behind] =
    role === "own_best"
      ? [
          gettext("You were level with your best."),
          gettext("You beat your best by %(time)s."),
          gettext("Your best was %(time)s faster."),
        ]
      : [
          gettext("You were level with %(name)s."),
          gettext("You beat %(name)s by %(time)s."),
          gettext("%(name)s was %(time)s faster."),
        ];
  // Times are shown in tenths of a second.
  const text = Math.abs(aheadMs) < 100 ? level : aheadMs > 0 ? ahead : behind;
  // As <bdi> does, these marks keep a name from changing the sentence's direction.
  const name = `\u2068${player.name}\u2069`;
  return interpolate(text, { name, time: formatFinalTime(Math.abs(aheadMs)) });
}

/**
 * @param {Ghost[]} ghosts
 * @param {number} own
 */
function byMoves(ghosts, own) {
  const [count, beaten] = [ghosts.length, ghosts.filter(({ moves }) => own < moves).length];
  const moves = (ghosts[0]?.moves ?? 0) - own;
  if (beaten === 0) return "";
  if (count > 1 && beaten === count) return gettext("You took fewer moves than any ghost.");
  const text =
    count === 1
      ? ngettext("You took %(moves)s move fewer.", "You took %(moves)s moves fewer.", moves)
      : gettext("You took fewer moves than %(beaten)s of the %(count)s ghosts.");
  return interpolate(text, { beaten, count, moves });
}
