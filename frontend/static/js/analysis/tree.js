/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Move } from "../rules/moves.js" */
import { whyNot } from "../rules/moves.js";
import { autoplayIn } from "./links.js";
import { essence, takeTurn } from "./positions.js";

/**
 * @typedef {object} TreeNode
 * @property {Board} board
 * @property {string} essence
 * @property {number} number How many moves lead to it.
 * @property {Move | null} move
 * @property {Card[]} auto The cards that auto-play sent home after the move.
 * @property {TreeNode | null} previous
 * @property {TreeNode[]} children The first continues the line, and the others are branches.
 * @property {TreeNode} [next] The child that was visited last, which Forward leads to.
 *
 * @typedef {object} SavedTree
 * @property {[parent: number, card: Card, to: string, autoplay: boolean][]} moves
 * @property {number} current
 * @property {number} last
 */

/** The lines that the player has tried, and the position that they are at. */
export class MoveTree {
  /** It changes whenever a move is added or deleted. */
  version = 0;

  /** @param {Board} board */
  constructor(board) {
    this.root = newNode(board, null, null, []);
    this.current = this.root;
  }

  /** Where Forward would end up. */
  get last() {
    let node = this.current;
    while (node.next) node = node.next;
    return node;
  }

  /**
   * The node that a legal move leads to. It is added unless it has been tried.
   * @param {TreeNode} from
   * @param {Move} move
   * @param {boolean} autoplay
   */
  add(from, { card, to }, autoplay) {
    const { board, auto } = takeTurn(from.board, { card, to }, autoplay);
    const tried = from.children.find(
      (child) =>
        child.move?.card === card && child.move.to === to && child.auto.length === auto.length,
    );
    from.next = tried ?? newNode(board, from, { card, to }, auto);
    if (!tried) {
      from.children.push(from.next);
      this.version++;
    }
    return from.next;
  }

  /**
   * @param {TreeNode} from
   * @param {{ moves: Move[], autoplay: boolean }} line
   * @returns The nodes of its moves.
   */
  addLine(from, { moves, autoplay }) {
    let node = from;
    return moves.map((move) => {
      node = this.add(node, move, autoplay);
      return node;
    });
  }

  /** @param {TreeNode} node */
  goTo(node) {
    this.current = node;
    for (let at = node; at.previous; at = at.previous) at.previous.next = at;
  }

  /** Deletes the current move and all that follows it. */
  prune() {
    const { previous } = this.current;
    if (!previous) return;
    previous.children = previous.children.filter((child) => child !== this.current);
    previous.next = previous.children[0];
    this.current = previous;
    this.version++;
  }

  /** @returns {SavedTree} Each line's moves are listed together. */
  save() {
    const numbers = new Map([[this.root, 0]]);
    /** @type {SavedTree["moves"]} */
    const moves = [];
    const waiting = this.root.children.toReversed();
    for (let node = waiting.pop(); node?.previous && node.move; node = waiting.pop()) {
      const { previous, move, board } = node;
      const { autoplay } = autoplayIn(previous.board, move, board);
      numbers.set(node, moves.push([numbers.get(previous) ?? 0, move.card, move.to, autoplay]));
      waiting.push(...node.children.toReversed());
    }
    return { moves, current: numbers.get(this.current) ?? 0, last: numbers.get(this.last) ?? 0 };
  }

  /**
   * @param {Board} board
   * @param {SavedTree} saved
   * @returns {MoveTree | null} Null if it does not fit the board.
   */
  static restore(board, { moves, current, last }) {
    const tree = new MoveTree(board);
    const nodes = [tree.root];
    for (const [parent, card, to, autoplay] of moves) {
      const from = nodes[parent];
      if (!from || whyNot(from.board, card, to)) return null;
      nodes.push(tree.add(from, { card, to }, autoplay));
      from.next = from.children[0];
    }
    for (const node of [nodes[last], nodes[current]]) {
      if (!node) return null;
      tree.goTo(node);
    }
    return tree;
  }
}

/**
 * @param {Board} board
 * @param {TreeNode | null} previous
 * @param {Move | null} move
 * @param {Card[]} auto
 * @returns {TreeNode}
 */
function newNode(board, previous, move, auto) {
  const number = previous ? previous.number + 1 : 0;
  return { board, essence: essence(board), number, move, auto, previous, children: [] };
}
