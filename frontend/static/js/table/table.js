/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Spot } from "./layout.js" */
import { CELLS, COLUMNS, HOME } from "../rules/board.js";
import { DECK, SUITS } from "../rules/cards.js";
import { cardElement, suitMark } from "./faces.js";
import { Layout } from "./layout.js";

const CASCADE_STEP_MS = 70;
const LONGEST_CASCADE_MS = 1200;
const HELD_LAYER = 200;

/** Shows a board. It knows nothing of the network, or of whose game it is. */
export class Table {
  layout = new Layout(0, 0);
  /** @type {Map<Card, Spot>} */
  spots = new Map();
  #cards = new Map(DECK.map((card) => [card, cardElement(card)]));
  #places = [
    ...CELLS.map((place) => placeElement(place, "cell")),
    ...[...SUITS].map((_, suit) => placeElement(HOME, "foundation", suitMark(suit, "place-suit"))),
    ...COLUMNS.map((place) => placeElement(place, "column")),
  ];
  /** @type {Card[]} */
  #held = [];

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   */
  constructor(root, board) {
    this.root = root;
    this.board = board;
    this.#fit();
    root.append(...this.#places, ...this.#cards.values());
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  /**
   * @param {Board} board
   * @param {Card[]} cascade Auto-played cards, which fly one after another.
   */
  show(board, cascade = []) {
    const before = this.spots;
    const step = Math.min(CASCADE_STEP_MS, LONGEST_CASCADE_MS / cascade.length);
    this.board = board;
    this.spots = this.layout.spots(board);
    for (const [card, spot] of this.spots) {
      const element = this.#cards.get(card);
      const was = before.get(card);
      element?.classList.toggle("covered", Boolean(spot.covered));
      if (!element || this.#held.includes(card)) continue;
      const changesPile = was && (was.x !== spot.x || was.z !== spot.z);
      if (changesPile) fly(element, spot, (cascade.indexOf(card) + 1) * step);
      else put(element, spot);
    }
  }

  /**
   * Hold cards off their spots, under a finger.
   * @param {Card[]} pile
   * @param {number} dx
   * @param {number} dy
   */
  hold(pile, dx, dy) {
    this.#held = pile;
    this.#eachHeld((element, { x, y, z }) => {
      element.classList.add("held");
      put(element, { x: x + dx, y: y + dy, z: z + HELD_LAYER });
    });
  }

  /** Let the held cards glide to where the board has them. */
  release() {
    this.#eachHeld((element, spot) => {
      element.classList.remove("held");
      fly(element, spot, 0);
    });
    this.#held = [];
    this.light([]);
  }

  /** @param {string[]} places */
  light(places) {
    for (const element of this.#places) {
      element.classList.toggle("lit", places.includes(element.dataset.place ?? ""));
    }
  }

  /** @param {{ card: Card, to: string } | null} move A move to mark as advised, or none. */
  suggest(move) {
    for (const [card, element] of this.#cards) {
      element.classList.toggle("suggested", card === move?.card);
    }
    for (const element of this.#places) {
      element.classList.toggle("suggested", element.dataset.place === move?.to);
    }
  }

  /** @param {(element: HTMLElement, spot: Spot) => void} act */
  #eachHeld(act) {
    for (const card of this.#held) {
      const [element, spot] = [this.#cards.get(card), this.spots.get(card)];
      if (element && spot) act(element, spot);
    }
  }

  #fit() {
    const layout = new Layout(this.root.clientWidth, this.root.clientHeight);
    this.layout = layout;
    this.root.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.root.style.setProperty("--card-height", `${layout.cardHeight}px`);
    this.root.style.setProperty("--column-height", `${layout.columnHeight}px`);
    for (const [index, element] of this.#places.entries()) {
      put(element, { x: layout.x(index % 8), y: index < 8 ? layout.top : layout.columnsTop, z: 0 });
    }
    this.spots = new Map();
    this.show(this.board);
  }
}

/**
 * @param {string} place
 * @param {string} kind
 * @param {Node[]} content
 */
function placeElement(place, kind, ...content) {
  const element = document.createElement("div");
  element.className = `place ${kind}`;
  element.dataset.place = place;
  element.append(...content);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 */
function put(element, { x, y, z }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
  element.style.setProperty("--z", String(z));
}

/**
 * Put a card down, keeping it above all others for as long as it is on its way.
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {number} delayMs
 */
async function fly(element, spot, delayMs) {
  element.classList.add("flying");
  element.style.transitionDelay = `${delayMs}ms`;
  put(element, spot);
  await Promise.allSettled(element.getAnimations().map(({ finished }) => finished));
  // It may have been sent on somewhere else meanwhile.
  if (element.getAnimations().length > 0) return;
  element.classList.remove("flying");
  element.style.transitionDelay = "";
}
