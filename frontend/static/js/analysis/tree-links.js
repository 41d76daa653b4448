// A whole tree of moves in a link. It is in the fragment, which no server or proxy limits.

/** @import { SavedTree } from "./tree.js" */

const PREFIX = "#tree=";
const TREE = /^#tree=([^&]+)&at=(\d+)&last=(\d+)$/;
const WORD = /^(?:(\d+)\.)?([A2-9TJQK][CDHS])([a-z]|\d+)(~?)$/;

/** @param {string} fragment */
export const isTreeFragment = (fragment) => fragment.startsWith(PREFIX);

/**
 * A move follows the one before it, unless it starts with another's number and a dot. A tilde marks
 * a move that was made without auto-play.
 * @param {SavedTree} saved
 */
export function writeTree({ moves, current, last }) {
  const words = moves.map(
    ([parent, card, to, autoplay], before) =>
      `${parent === before ? "" : `${parent}.`}${card}${to}${autoplay ? "" : "~"}`,
  );
  return `${PREFIX}${words.join("-")}&at=${current}&last=${last}`;
}

/**
 * @param {string} fragment
 * @returns {SavedTree | null} Null if it is not well formed.
 */
export function readTree(fragment) {
  // Some mail programs escape the tilde.
  const [, text, current, last] = TREE.exec(fragment.replaceAll(/%7e/gi, "~")) ?? [];
  /** @type {SavedTree["moves"]} */
  const moves = [];
  for (const word of (text ?? "").split("-")) {
    const [, parent = moves.length, card, to, tilde] = WORD.exec(word) ?? [];
    if (!card || !to) return null;
    moves.push([Number(parent), card, to, !tilde]);
  }
  return { moves, current: Number(current), last: Number(last) };
}
