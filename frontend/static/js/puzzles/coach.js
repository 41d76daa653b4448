// The words, figures and buttons around a puzzle's table.

/** @import { Phase, PuzzleTry, Rating } from "./puzzle-try.js" */
import { element, make, setText } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";

/** @type {Record<string, string>} */
const MAIN_BUTTONS = { wrong: "try-again", solved: "next", shown: "next", stuck: "next" };

/** @param {PuzzleTry} current */
export function drawCoach(current) {
  const { judgement, started, phase } = current;
  const { moves } = started.puzzle;
  const done = moves - judgement.moves_left;
  element("pips").replaceChildren(
    ...Array.from({ length: moves }, (_, at) => make("span", at < done ? { class: "done" } : {})),
  );
  setText("moves-left", judgement.moves_left);
  say(phase, ...(connectionWords(current) ?? words(current)), started.puzzle.kind);
}

/**
 * @param {Phase | "starting" | "stuck"} phase It decides which buttons are shown.
 * @param {string} headline
 * @param {string} detail
 * @param {string} kind The puzzle's. Some buttons are for one kind only.
 */
export function say(phase, headline, detail = "", kind = "") {
  const coach = element("coach");
  setText("says", headline);
  setText("says-more", detail);
  if (coach.dataset.phase === phase) return;
  coach.dataset.phase = phase;
  for (const part of document.querySelectorAll("[data-in]")) {
    const isInPhase = part.getAttribute("data-in")?.split(" ").includes(phase);
    part.toggleAttribute("hidden", !isInPhase || (part.getAttribute("data-for") ?? kind) !== kind);
    part.classList.toggle("primary", part.id === MAIN_BUTTONS[phase]);
  }
  // So Enter goes on, and the keys play again afterwards.
  element(MAIN_BUTTONS[phase] ?? "table").focus({ preventScroll: true, focusVisible: false });
}

/** @param {Rating} rating */
export function drawRating({ points, provisional, change }) {
  setText("rating", `${provisional ? "≈" : ""}${points}`);
  const shown = element("rating-change");
  shown.textContent = change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "";
  shown.classList.toggle("lost", Number(change) < 0);
}

/**
 * @param {PuzzleTry} current
 * @returns {[string, string] | null}
 */
function connectionWords({ link, phase }) {
  if (phase === "solved" || phase === "shown") return null;
  if (link.connection === "signed_out") {
    return [gettext("You are signed out"), gettext("Sign in again to go on with this puzzle.")];
  }
  if (link.connection === "closed") return [gettext("Disconnected"), `${link.closedBecause}.`];
  if (link.connection !== "offline") return null;
  return [gettext("Reconnecting…"), gettext("Your moves are judged when the connection is back.")];
}

/**
 * @param {PuzzleTry} current
 * @returns {[string, string]}
 */
function words({ phase, judgement, started, wentBack, whyLost }) {
  const isFinish = started.puzzle.kind === "finish";
  const left = judgement.moves_left;
  if (phase === "shown") return [gettext("The solution"), gettext("Watch the marked cards.")];
  if (phase === "solved") {
    const headline = isFinish ? gettext("Solved!") : gettext("You found the way out!");
    const counted = judgement.solved && started.first;
    return [
      headline,
      counted ? gettext("At the first try.") : gettext("Only the first try counts."),
    ];
  }
  if (phase === "wrong") {
    const tooSlow = gettext("After that move, no win is quick enough.");
    return isFinish
      ? [gettext("That’s not it"), tooSlow]
      : [gettext("That move loses the game"), whyLost];
  }
  const task = isFinish
    ? ngettext(
        "Win with %(moves)s move. Safe cards go home by themselves.",
        "Win in %(moves)s moves. Safe cards go home by themselves.",
        left,
      )
    : ngettext(
        "Keep the game winnable for %(moves)s move.",
        "Keep the game winnable for %(moves)s moves.",
        left,
      );
  const detail = interpolate(task, { moves: left });
  if (wentBack) return [gettext("You have been here before"), gettext("That move doesn’t count.")];
  if (phase === "right") return [gettext("Right! Keep going"), detail];
  return [started.first ? gettext("Your move") : gettext("Your move (not rated)"), detail];
}
