/** @import { Line } from "../net/frames.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Step } from "../rules/game.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */
/** @import { MoveTree, TreeNode } from "./tree.js" */
/** @import { Mark } from "./wording.js" */
import { afterPaint, element, setText, typedElement } from "../dom.js";
import { TableView } from "../game/table-view.js";
import { isWon } from "../rules/board.js";
import { apply, newGame } from "../rules/game.js";
import { whyNot } from "../rules/moves.js";
import { setting } from "../settings.js";
import { Editor } from "./editor.js";
import { analysisUrl, positionKey } from "./links.js";
import { MoveList } from "./move-list.js";
import { essence, takeTurn } from "./positions.js";
import { SolverLink } from "./solver-link.js";
import { TableMarks } from "./table-marks.js";
import { TreeView } from "./tree-view.js";
import { judgement } from "./wording.js";

const PLAYBACK_MOVE_MS = 800;

/** The analysis board: the table, the solver's verdicts on it, and the tried lines. */
export class AnalysisView extends EventTarget {
  #tableView = new TableView({
    mayPlay: () => !this.editing,
    move: (move) => this.#play(move),
    undo: () => this.#retractTap(),
    refuse: (refusal, card) => this.#refuse(refusal, card),
  });
  #drawSoon = afterPaint(() => this.#draw());
  #solver = new SolverLink(this.#drawSoon);
  #marks = new TableMarks(this.#tableView.table);
  #moveList = new MoveList(
    (move) => this.#play(move),
    (move) => this.#preview(move),
  );
  /** @type {Editor | null} */
  #editor = null;
  /** @type {Move | null} */
  #previewed = null;
  /** @type {TreeNode | null} The node of the latest move, if that move added it. */
  #added = null;
  #playbackTimer = 0;
  #announced = "";
  #treeView;

  /**
   * It fires `change` whenever the player has moved in the tree.
   * @param {MoveTree} tree
   */
  constructor(tree) {
    super();
    this.tree = tree;
    this.#treeView = new TreeView(tree, (node) => this.goTo(node));
    element("settings").addEventListener("change", this.#drawSoon);
    this.#tableView.table.show(tree.current.board);
    this.#draw();
  }

  get editing() {
    return this.#editor !== null;
  }

  /** @param {TreeNode | null | undefined} node Nothing happens without one. */
  goTo(node) {
    this.#pause();
    if (node) this.#show(node);
  }

  deleteMove() {
    this.tree.prune();
    this.goTo(this.tree.current);
  }

  playBestMove() {
    const { line } = this.#report;
    if (line) this.goTo(this.#follow(line, 1)[0]);
  }

  playOrPauseBestLine() {
    const { line } = this.#report;
    if (this.#playbackTimer || !line) return this.#pause();
    const nodes = this.#follow(line, line.moves.length);
    const step = () => {
      const node = nodes.shift();
      if (node) this.#show(node);
      this.#playbackTimer = nodes.length > 0 ? setTimeout(step, PLAYBACK_MOVE_MS) : 0;
    };
    step();
  }

  edit() {
    const { table, announcer } = this.#tableView;
    this.#pause();
    this.#solver.stop();
    document.body.classList.add("editing");
    this.#editor = new Editor(table.board, announcer, (edited) => {
      // A new position is a new page, so the browser's Back button returns to these lines.
      if (edited) return location.assign(analysisUrl(edited));
      this.#editor?.table.destroy();
      this.#editor = null;
      document.body.classList.remove("editing");
      element("edit").focus();
      this.#draw();
    });
  }

  get #report() {
    return this.#solver.study(this.tree.current.board, autoplay());
  }

  /**
   * Adds the first moves of a winning line to the tree. What is left of it wins from each.
   * @param {Line} line
   * @param {number} count
   */
  #follow(line, count) {
    const { optimal } = this.#report;
    const start = { ...line, moves: line.moves.slice(0, count) };
    const nodes = this.tree.addLine(this.tree.current, start);
    for (const [index, { board }] of nodes.entries()) {
      const rest = { ...line, moves: line.moves.slice(index + 1) };
      this.#solver.noteWin(board, autoplay(), rest, optimal);
    }
    return nodes;
  }

  /** @param {Move} move */
  #play(move) {
    const { tree } = this;
    const refusal = whyNot(tree.current.board, move.card, move.to);
    if (refusal) return this.#refuse(refusal, move.card);
    const [{ line }, { version }] = [this.#report, tree];
    const [best] = line?.autoplay === autoplay() ? line.moves : [];
    if (line && best?.card === move.card && best.to === move.to) this.playBestMove();
    else this.goTo(tree.add(tree.current, move, autoplay()));
    this.#added = tree.version === version ? null : tree.current;
  }

  /** A second tap sends a card elsewhere. Its first move was not meant, so it leaves no branch. */
  #retractTap() {
    if (this.#added === this.tree.current) this.deleteMove();
    else this.goTo(this.tree.current.previous);
  }

  #pause() {
    clearTimeout(this.#playbackTimer);
    this.#playbackTimer = 0;
    this.#drawSoon();
  }

  /** @param {TreeNode} node */
  #show(node) {
    const steps = node.previous === this.tree.current ? stepsTo(node) : [];
    this.tree.goTo(node);
    this.#previewed = null;
    this.#announced = "";
    this.#tableView.table.show(node.board, steps);
    this.#tableView.announce(steps);
    this.#drawSoon();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Move | null} move */
  #preview(move) {
    if (move === this.#previewed) return;
    this.#previewed = move;
    this.#tableView.table.suggest(move ?? this.#report.line?.moves[0] ?? null);
  }

  /**
   * @param {Refusal} refusal
   * @param {Card} [card]
   */
  #refuse({ message }, card) {
    this.#tableView.callout.show(message, card);
    this.#tableView.announcer.say(message);
    this.#tableView.sounds.refuse();
  }

  #draw() {
    if (this.editing) return;
    const [solver, report, { current }] = [this.#solver, this.#report, this.tree];
    const { board } = current;
    const stalled = report.done || solver.offline || report.refusal?.code === "sealed";
    /** @type {(board: Board) => Mark} */
    const markOn = (each) => solver.verdictOn(essence(each)) ?? (stalled ? "unknown" : "pending");
    /** @type {(move: Move) => Mark} */
    const markOf = (move) => markOn(takeTurn(board, move, report.autoplay).board);
    const best = report.line?.moves[0];

    const mark = isWon(board) ? "winnable" : markOn(board);
    const [title, detail] = judgement(report, mark, solver.offline);
    element("judgement").dataset.verdict = mark;
    element("judgement").ariaBusy = String(!stalled);
    setText("judgement-title", title);
    setText("judgement-detail", detail);
    if (mark !== "pending" && title !== this.#announced && !this.#playbackTimer) {
      this.#announced = title;
      this.#tableView.announcer.say(title);
    }

    this.#moveList.draw(board, markOf, best);
    this.#marks.draw(markOf);
    this.#treeView.draw((node) => solver.verdictOn(node.essence));
    this.#tableView.table.suggest(this.#previewed ?? best ?? null);
    typedElement("play-on-board", HTMLInputElement).value = positionKey(board);
    element("best-line").ariaPressed = String(this.#playbackTimer !== 0);
    const enabled = {
      "to-start": current.previous,
      "step-back": current.previous,
      "step-forward": current.next,
      "delete-move": current.previous,
      "best-line": best,
      "play-on": !isWon(board),
    };
    for (const [id, on] of Object.entries(enabled)) element(id).toggleAttribute("disabled", !on);
  }
}

const autoplay = () => setting("autoplay") === "true";

/**
 * A node's move in the form that the table animates and announces.
 * @param {TreeNode} node
 * @returns {Step[]}
 */
function stepsTo({ previous, move, auto }) {
  if (!previous || !move) return [];
  const fact = { type: /** @type {const} */ ("moved"), ...move, auto };
  return [{ fact, game: apply(newGame(previous.board, true), fact) }];
}
