/** @import { Verdict } from "../net/frames.js" */
/** @import { MoveTree, TreeNode } from "./tree.js" */
import { element, make } from "../dom.js";
import { gettext } from "../i18n.js";
import { judgedMove, moveButton, moveWords, verdictMark } from "./wording.js";

/** The tried lines, written as in a chess book: each branch follows the move that it replaces. */
export class TreeView {
  #box = element("tried-lines");
  #drawnVersion = -1;
  /** @type {Map<TreeNode, { button: HTMLElement, name: HTMLElement, spoken: string }>} */
  #entries = new Map();
  /** @type {TreeNode | undefined} */
  #scrolledTo;
  #tree;
  #goTo;

  /**
   * @param {MoveTree} tree
   * @param {(node: TreeNode) => void} goTo
   */
  constructor(tree, goTo) {
    this.#tree = tree;
    this.#goTo = goTo;
  }

  /** @param {(node: TreeNode) => Verdict | undefined} verdictOn */
  draw(verdictOn) {
    const { root, current, version } = this.#tree;
    const hadFocus = this.#box.contains(document.activeElement);
    if (version !== this.#drawnVersion) {
      this.#drawnVersion = version;
      this.#entries.clear();
      const hint = make("p", {}, gettext("Move a card. Every line that you try is kept here."));
      this.#box.replaceChildren(...(root.children.length > 0 ? this.#after(root) : [hint]));
    }
    for (const [node, { button, name, spoken }] of this.#entries) {
      const [before, after] = [node.previous && verdictOn(node.previous), verdictOn(node)];
      const loses = before === "winnable" && after === "unwinnable";
      button.dataset.verdict = loses ? "unwinnable" : "";
      name.textContent = `${node.number}. ${judgedMove(spoken, loses ? "unwinnable" : undefined)}`;
      button.ariaCurrent = node === current ? "step" : null;
      // One stop for the Tab key is enough, since the arrows step through the line.
      button.tabIndex = node === (current === root ? root.next : current) ? 0 : -1;
    }
    if (current === this.#scrolledTo) return;
    this.#scrolledTo = current;
    const button = this.#entries.get(current === root ? (root.next ?? root) : current)?.button;
    if (button) this.#centre(button);
    if (hadFocus) button?.focus({ preventScroll: true });
  }

  /**
   * `scrollIntoView` would also scroll the page around the box.
   * @param {HTMLElement} button
   */
  #centre(button) {
    const [box, at] = [this.#box.getBoundingClientRect(), button.getBoundingClientRect()];
    if (
      at.left >= box.left &&
      at.right <= box.right &&
      at.top >= box.top &&
      at.bottom <= box.bottom
    )
      return;
    this.#box.scrollBy(
      at.left - box.left - (box.width - at.width) / 2,
      at.top - box.top - (box.height - at.height) / 2,
    );
  }

  /**
   * @param {TreeNode} start
   * @returns {HTMLElement[]} All that follows a position.
   */
  #after(start) {
    const written = [];
    for (let [main, ...others] = start.children; main; [main, ...others] = main.children) {
      const branches = others.map((first) =>
        make("div", { class: "branch" }, this.#button(first), ...this.#after(first)),
      );
      written.push(this.#button(main), ...branches);
    }
    return written;
  }

  /** @param {TreeNode} node Any but the root. */
  #button(node) {
    const { cards, place, spoken } = moveWords(
      (node.previous ?? node).board,
      node.move ?? { card: "", to: "" },
    );
    const number = make("small", {}, `${node.number}.`);
    const words = make("span", {}, `${cards} → ${place}`);
    const { button, name } = moveButton(number, words, verdictMark());
    button.addEventListener("click", () => this.#goTo(node));
    this.#entries.set(node, { button, name, spoken });
    return button;
  }
}
