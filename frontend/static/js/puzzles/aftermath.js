// What a player can look into once a try is decided.

/** @import { Line } from "../net/frames.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Position } from "../rules/game.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */
import { analysisUrl, pathTo } from "../analysis/links.js";
import { SolverLink } from "../analysis/solver-link.js";
import { gettext } from "../i18n.js";

/** @type {SolverLink | undefined} */
let solver;
let onAnswer = () => {};

/**
 * The analysis board at a try's position, with the moves that led there and those that follow.
 * @param {Position} position
 * @param {Move[]} following
 */
export function analysisOf(position, following) {
  const path = pathTo(position);
  const played = path.flatMap(({ move }) => move ?? []);
  const start = (path[0] ?? position).board;
  return analysisUrl(start, [...played, ...following], { at: played.length });
}

/**
 * Asks the analysis board's solver, so that the seal applies as it does there.
 * @param {Board} board
 * @returns {Promise<Line | Pick<Refusal, "message">>}
 */
export function winFrom(board) {
  solver ??= new SolverLink(() => onAnswer());
  const [link, report] = [solver, solver.study(board, true)];
  return new Promise((resolve) => {
    onAnswer = () => {
      const failure = link.offline
        ? gettext("The site cannot be reached")
        : report.done && gettext("The solver has no win for this position");
      const answer = report.line ?? report.refusal ?? (failure && { message: failure });
      if (!answer) return;
      onAnswer = () => {};
      link.stop();
      report.refusal = null;
      resolve(answer);
    };
    onAnswer();
  });
}
