/** @import { ProgressPoint } from "../replay/plot.js" */
/** @import { Progress } from "../net/frames.js" */

/**
 * @typedef {object} Runner
 * @property {Pick<Progress, "cards_home" | "status">} progress
 * @property {number} elapsedMs
 * @property {ProgressPoint[]} pace Empty if their cards are sealed to this viewer.
 */

/**
 * Who leads, and by how much. `ms` is how long ago the leader got past where the other is now, or
 * the difference of their times if both have won. It is null if that is not known.
 * @param {Runner[]} runners Two of them.
 * @returns {{ side: number, cards: number, ms: number | null } | null} Null if they are level.
 */
export function gapBetween([one, other]) {
  if (!one || !other) return null;
  if (one.progress.status === "won" && other.progress.status === "won") {
    const ms = other.elapsedMs - one.elapsedMs;
    return ms ? { side: Number(ms < 0), cards: 0, ms: Math.abs(ms) } : null;
  }
  const cards = one.progress.cards_home - other.progress.cards_home;
  if (cards === 0) return null;
  const [leader, behind] = cards > 0 ? [one, other] : [other, one];
  // An undo can take cards back, so it goes by the last time that the leader was no further.
  const level = leader.pace.findLastIndex(([, home]) => home <= behind.progress.cards_home);
  const passedAt = behind.progress.status === "playing" ? leader.pace[level + 1]?.[0] : undefined;
  const ms = passedAt === undefined ? null : Math.max(0, behind.elapsedMs - passedAt);
  return { side: Number(cards < 0), cards: Math.abs(cards), ms };
}
