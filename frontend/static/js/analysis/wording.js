// Moves and verdicts in words.

/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Verdict } from "../net/frames.js" */
/** @import { Report } from "./solver-link.js" */
import { make } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { columnAt, isWon } from "../rules/board.js";
import { label } from "../rules/cards.js";
import { HOME, isCell } from "../rules/variants.js";
import { cardName, runName } from "../table/descriptions.js";

/**
 * A verdict is "pending" while the solver works on it. A card's is "mixed" if its moves differ.
 * @typedef {Verdict | "pending" | "mixed"} Mark
 */

const SHORT_PLACES = {
  card: "%(onto)s",
  home: gettext("home"),
  cell: gettext("cell"),
  column: gettext("column"),
};
const SPOKEN_MOVES = {
  card: gettext("%(cards)s onto the %(onto)s"),
  home: gettext("%(cards)s home"),
  cell: gettext("%(cards)s to a cell"),
  column: gettext("%(cards)s to an empty column"),
};
/** @type {Partial<Record<Mark, string>>} */
const JUDGED_MOVES = {
  winnable: gettext("%(move)s: wins"),
  unwinnable: gettext("%(move)s: loses"),
  unknown: gettext("%(move)s: unknown"),
};

/** The style sheet draws it, from the `data-verdict` of its parent. */
export const verdictMark = () => make("span", { class: "verdict-mark", "aria-hidden": "true" });

/**
 * A button that shows a move in symbols. Screen readers get the text of `name` instead.
 * @param {HTMLElement[]} shown
 */
export function moveButton(...shown) {
  const name = make("span", { class: "spoken" });
  for (const part of shown) part.ariaHidden = "true";
  return { name, button: make("button", {}, ...shown, name) };
}

/**
 * @param {Board} board The board before the move.
 * @param {Move} move
 */
export function moveWords(board, { card, to }) {
  const onto = columnAt(board, to).at(-1);
  const empty = to === HOME ? "home" : isCell(board.variant, to) ? "cell" : "column";
  const kind = onto ? "card" : empty;
  return {
    cards: runName(board, card, label),
    place: interpolate(SHORT_PLACES[kind], { onto: onto ? label(onto) : "" }),
    spoken: interpolate(SPOKEN_MOVES[kind], {
      cards: runName(board, card),
      onto: onto ? cardName(onto) : "",
    }),
  };
}

/**
 * @param {string} move
 * @param {Mark | undefined} mark
 */
export const judgedMove = (move, mark) =>
  interpolate((mark && JUDGED_MOVES[mark]) ?? "%(move)s", { move });

/** @param {Mark[]} marks One for each legal move. */
export function moveCounts(marks) {
  const count = (/** @type {Mark} */ mark) => marks.filter((each) => each === mark).length;
  const [wins, losses, unknown] = [count("winnable"), count("unwinnable"), count("unknown")];
  const parts = [
    wins && interpolate(ngettext("%(wins)s wins", "%(wins)s win", wins), { wins }),
    losses && interpolate(ngettext("%(losses)s loses", "%(losses)s lose", losses), { losses }),
    unknown &&
      interpolate(ngettext("%(unknown)s unknown", "%(unknown)s unknown", unknown), { unknown }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * What to say about the position: a title, and a sentence.
 * @param {Report} report
 * @param {Mark} mark
 * @param {boolean} offline
 * @returns {[string, string]}
 */
export function judgement({ board, autoplay, line, optimal, refusal, done }, mark, offline) {
  if (isWon(board)) return [gettext("Won"), gettext("Every card is home.")];
  if (refusal?.code === "sealed") return [gettext("Sealed"), `${refusal.message}.`];
  /** @type {Partial<Record<Mark, string>>} */
  const titles = {
    winnable: gettext("Winnable"),
    unwinnable: gettext("Not winnable"),
    pending: gettext("Thinking…"),
  };
  const title = titles[mark] ?? gettext("Unknown");
  if (refusal) return [title, `${refusal.message}.`];
  if (offline && !done) return [title, gettext("The solver needs a connection. You can play on.")];
  if (mark === "unwinnable") return [title, gettext("It is proved that no line wins.")];
  if (mark === "unknown") return [title, gettext("The solver reached its limit.")];
  return [title, line ? winIn(line.moves.length, optimal, autoplay && !line.autoplay) : ""];
}

/**
 * @param {number} count
 * @param {boolean} optimal
 * @param {boolean} needsAutoplayOff
 */
function winIn(count, optimal, needsAutoplayOff) {
  let text = ngettext(
    "Best line found: %(count)s move, not proved shortest.",
    "Best line found: %(count)s moves, not proved shortest.",
    count,
  );
  if (optimal) {
    text = ngettext("%(count)s move, proved shortest.", "%(count)s moves, proved shortest.", count);
  } else if (needsAutoplayOff) {
    text = ngettext(
      "Best line: %(count)s move, with auto-play off.",
      "Best line: %(count)s moves, with auto-play off.",
      count,
    );
  }
  return interpolate(text, { count });
}
