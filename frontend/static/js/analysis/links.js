// Links to the analysis board, as `frontend/views/analysis.py` reads them.

/** @import { Board } from "../rules/board.js" */
/** @import { Position } from "../rules/game.js" */
/** @import { Move } from "../rules/moves.js" */
import { autoPlayed } from "../rules/autoplay.js";
import { cardsHome, carry } from "../rules/board.js";
import { HOME } from "../rules/variants.js";

/** @typedef {Pick<Position, "board" | "move"> & { previous: Reached | null }} Reached */

const MAX_LINKED_MOVES = 1000;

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
 * @param {string} [startKey] For a line that starts at a numbered deal.
 */
export function lineUrl(shown, last, startKey) {
  const whole = pathTo(last);
  const path = whole.includes(shown) ? whole : pathTo(shown);
  if (path.length > MAX_LINKED_MOVES + 1) return analysisUrl(shown.board);
  const turns = path.flatMap(({ board, move, previous }) => {
    if (!move || !previous) return [];
    const auto = autoPlayed(previous.board, move.card, move.to);
    const skipped = cardsHome(board) === cardsHome(carry(previous.board, move.card, move.to));
    return [{ move, auto: skipped ? [] : auto, autoplay: !skipped || auto.length === 0 }];
  });
  // A link has one setting. If any move was made without auto-play, it spells out the others'.
  const autoplay = turns.every((turn) => turn.autoplay);
  const written = turns.map(({ move, auto }) =>
    autoplay ? [move] : [move, ...auto.map((card) => ({ card, to: HOME }))],
  );
  const [moves, at] = [written.flat(), written.slice(0, path.indexOf(shown)).flat().length];
  if (moves.length > MAX_LINKED_MOVES) return analysisUrl(shown.board);
  return analysisUrl(startKey ?? (path[0] ?? shown).board, moves, { at, autoplay });
}
