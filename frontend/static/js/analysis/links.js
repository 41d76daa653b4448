// Links to the analysis board, as `frontend/analysis/views.py` reads them.

/** @import { Board } from "../rules/board.js" */
/** @import { Position } from "../rules/game.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { MoveTree, SavedTree } from "./tree.js" */
import { autoPlayed } from "../rules/autoplay.js";
import { cardsHome, carry } from "../rules/board.js";
import { HOME } from "../rules/variants.js";
import { writeTree } from "./tree-links.js";

/** @typedef {Pick<Position, "board" | "move"> & { previous: Reached | null }} Reached */

const MAX_QUERY_MOVES = 1000;
// Every browser takes more, but few programs that pass a link on.
const MAX_LINK_LENGTH = 16_000;

/**
 * The position's `Setup.key`.
 * @param {Board} board
 */
export const positionKey = ({ variant, columns, cells }) =>
  `${variant.key}:${[...columns.map((column) => column.join("")), ...cells].join("-")}`;

/**
 * @param {Board | string} start A board, or the key of a setup.
 * @param {Move[]} moves
 */
export function analysisUrl(start, moves = [], { at = moves.length, autoplay = true } = {}) {
  const query = [
    `position=${typeof start === "string" ? start : positionKey(start)}`,
    moves.length > 0 && `moves=${moves.map(({ card, to }) => card + to).join("-")}`,
    !autoplay && "autoplay=off",
    // Always last, because a key can end in dashes, which chat programs leave out of a link.
    `at=${at}`,
  ];
  return `/analysis?${query.filter(Boolean).join("&")}`;
}

/**
 * The positions from the start up to this one.
 * @template {{ previous: T | null }} T
 * @param {T} last
 */
export function pathTo(last) {
  const path = [];
  for (let at = /** @type {T | null} */ (last); at; at = at.previous) path.push(at);
  return path.reverse();
}

/**
 * The link to a position with the moves that led to it, and with those that go on to `last`.
 * @param {Reached} shown
 * @param {Reached} last It is left out if `shown` is not on the way to it.
 */
export function lineUrl(shown, last) {
  const whole = pathTo(last);
  const path = whole.includes(shown) ? whole : pathTo(shown);
  const start = (path[0] ?? shown).board;
  const inQuery = queryUrl(path, shown, start);
  if (inQuery) return inQuery;
  /** @type {SavedTree["moves"]} */
  const moves = turnsOf(path).map(({ move, autoplay }, at) => [at, move.card, move.to, autoplay]);
  return (
    analysisUrl(start) + writeTree({ moves, current: path.indexOf(shown), last: moves.length })
  );
}

/**
 * The link to a tree. Its query has the current line, and its fragment whatever that cannot hold.
 * @param {MoveTree} tree
 * @param {string} startKey
 */
export function treeUrl(tree, startKey) {
  const [path, saved] = [pathTo(tree.last), tree.save()];
  const line = queryUrl(path, tree.current, startKey);
  if (line && saved.moves.length < path.length) return { url: line, isWhole: true };
  const url = (line ?? analysisUrl(startKey)) + writeTree(saved);
  if (url.length <= MAX_LINK_LENGTH) return { url, isWhole: true };
  return { url: line ?? analysisUrl(tree.current.board), isWhole: false };
}

/**
 * The cards that auto-play sent home after a move, and whether it could have been on.
 * @param {Board} before
 * @param {Move} move
 * @param {Board} after
 */
export function autoplayIn(before, { card, to }, after) {
  const auto = autoPlayed(before, card, to);
  const skipped = cardsHome(after) === cardsHome(carry(before, card, to));
  return { auto: skipped ? [] : auto, autoplay: !skipped || auto.length === 0 };
}

/** @param {Reached[]} path */
function turnsOf(path) {
  return path.flatMap(({ board, move, previous }) =>
    move && previous ? [{ move, ...autoplayIn(previous.board, move, board) }] : [],
  );
}

/**
 * @param {Reached[]} path
 * @param {Reached} shown
 * @param {Board | string} start
 * @returns {string | null} Null if the line is too long for a query.
 */
function queryUrl(path, shown, start) {
  if (path.length > MAX_QUERY_MOVES + 1) return null;
  const turns = turnsOf(path);
  // A query has one setting. If any move was made without auto-play, it spells out the others'.
  const autoplay = turns.every((turn) => turn.autoplay);
  const written = turns.map(({ move, auto }) =>
    autoplay ? [move] : [move, ...auto.map((card) => ({ card, to: HOME }))],
  );
  const [moves, at] = [written.flat(), written.slice(0, path.indexOf(shown)).flat().length];
  return moves.length > MAX_QUERY_MOVES ? null : analysisUrl(start, moves, { at, autoplay });
}
