/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Step } from "../rules/game.js" */
/** @import { Deck } from "./faces.js" */
/** @import { Move } from "../rules/moves.js" */
import { afterPaint, make } from "../dom.js";
import { CELLS, dealtBoard, HOME } from "../rules/board.js";
import { DECK, SUITS } from "../rules/cards.js";
import { cardElement, paintFace, suitMark } from "./faces.js";
import { Layout } from "./layout.js";
import { Piece } from "./piece.js";
import { LANES, pileAt, SLOT_PLACES, slotFor } from "./slots.js";
import { placeName, SUIT_NAMES } from "./words.js";

/** @typedef {"lit" | "aimed" | "suggested" | "awaited" | "selected" | "peeked" | "cursor"} Mark */

const CASCADE_STEP_IN_GLIDES = 0.45;
const LONGEST_CASCADE_IN_GLIDES = 8;
const ROOM_FOR_PIPS_PX = 64;
const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

let tablesMade = 0;

/**
 * Shows a board, for play, watching and replay alike. It knows nothing of the network, or of whose
 * game it is. Until it gets a board, its cards lie face down. It sends `change` after a new board.
 */
export class Table extends EventTarget {
  board = dealtBoard([]);
  layout = new Layout(0, 0);
  #id = `table${++tablesMade}`;
  #wantedGlideMs = 160;
  #backsHome = 0;
  /** @type {Deck} */
  #deck = "two";
  #pieces = new Map(DECK.map((card) => [card, new Piece(cardElement(card))]));
  #backs = DECK.map(() => new Piece(make("div", { class: "card back" })));
  #slots = SLOT_PLACES.map(slotElement);
  #drawMarksSoon = afterPaint(() => this.#drawMarks());
  #tellPilesSoon = afterPaint(() => this.#tellPiles());
  /** @type {Map<Mark, Element[]>} */
  #marked = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    super();
    this.root = root;
    for (const [card, { element }] of this.#pieces) element.id = `${this.#id}-${card}`;
    for (const [slot, element] of this.#slots.entries()) element.id = `${this.#id}-${slot}`;
    this.#fit();
    root.append(...this.#slots, ...this.#backs.map(({ element }) => element));
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  get faceUp() {
    return this.#backs.length === 0;
  }

  /** @param {Deck} deck */
  set deck(deck) {
    this.#deck = deck;
    this.#paintFaces();
  }

  get glideMs() {
    return STILLNESS.matches ? 0 : this.#wantedGlideMs;
  }

  set glideMs(ms) {
    this.#wantedGlideMs = ms;
    this.root.style.setProperty("--glide", `${ms}ms`);
  }

  /**
   * @param {Board} board
   * @param {Step[]} steps What led here: its auto-played cards fly one after another.
   */
  show(board, steps = []) {
    if (JSON.stringify(board) === JSON.stringify(this.board)) return;
    this.board = board;
    const cascade = steps.flatMap(({ fact }) => (fact.type === "moved" ? fact.auto : []));
    const gap = Math.min(CASCADE_STEP_IN_GLIDES, LONGEST_CASCADE_IN_GLIDES / cascade.length);
    for (const [card, spot] of this.layout.spots(board)) {
      const delayMs = (cascade.indexOf(card) + 1) * gap * this.glideMs;
      this.#pieces.get(card)?.send(spot, delayMs, this.glideMs);
    }
    if (!this.faceUp) this.#turnFaceUp();
    this.#tellPilesSoon();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Show how far a sealed game has come. The backs are spread evenly, and so tell nothing more.
   * @param {number} cardsHome
   */
  showFaceDown(cardsHome) {
    if (cardsHome === this.#backsHome) return;
    this.#backsHome = cardsHome;
    this.#placeBacks();
  }

  /** @param {Card} card */
  spotOf(card) {
    return this.#pieces.get(card)?.spot;
  }

  /** @param {Card | number} what A card, or a slot. */
  elementOf(what) {
    return typeof what === "number" ? this.#slots[what] : this.#pieces.get(what)?.element;
  }

  /**
   * The card or the slot that an element is.
   * @param {EventTarget | null} target
   * @returns {{ card?: Card, slot?: number } | null}
   */
  identify(target) {
    const element = target instanceof Element ? target.closest("[data-card], [data-place]") : null;
    if (!(element instanceof HTMLElement)) return null;
    const { card } = element.dataset;
    return card ? { card, slot: this.spotOf(card)?.slot } : { slot: this.#slots.indexOf(element) };
  }

  /**
   * Move a mark, which is a CSS class, to these cards and slots.
   * @param {Mark} mark
   * @param {(Card | number)[]} what
   */
  mark(mark, what) {
    const elements = what.flatMap((each) => this.elementOf(each) ?? []);
    if (elements.length === 0 && !this.#marked.get(mark)?.length) return;
    this.#marked.set(mark, elements);
    // Wiping marks away can wait, so that the frame that starts a glide has nothing to paint.
    if (elements.length === 0 && this.glideMs) this.#drawMarksSoon();
    else this.#drawMarks();
  }

  /**
   * The slots that moves lead to, and the cards on top there.
   * @param {Move[]} moves
   */
  targets(moves) {
    const slots = moves.map(({ card, to }) => slotFor(card, to));
    return [...slots, ...slots.flatMap((slot) => pileAt(this.board, slot).slice(-1))];
  }

  /** @param {Move | null} move A move to mark as advised, or none. */
  suggest(move) {
    this.mark("suggested", move ? [move.card, slotFor(move.card, move.to)] : []);
    this.mark("awaited", move ? this.targets([move]) : []);
  }

  /**
   * @param {Card[]} pile
   * @param {number} dx
   * @param {number} dy
   */
  hold(pile, dx, dy) {
    for (const card of pile) this.#pieces.get(card)?.hold(dx, dy);
  }

  /** Let the held cards glide to where the board has them. */
  release() {
    for (const piece of this.#pieces.values()) piece.release(this.glideMs);
  }

  #drawMarks() {
    for (const [mark, elements] of this.#marked) {
      for (const old of this.root.querySelectorAll(`.${mark}`)) {
        old.classList.toggle(mark, elements.includes(old));
      }
      for (const element of elements) element.classList.toggle(mark, true);
    }
  }

  #paintFaces() {
    const roomy = this.root.classList.toggle("roomy", this.layout.cardWidth >= ROOM_FOR_PIPS_PX);
    for (const [card, { element }] of this.#pieces) paintFace(element, card, this.#deck, roomy);
  }

  #turnFaceUp() {
    for (const { element } of this.#backs.splice(0)) element.remove();
    this.root.append(...[...this.#pieces.values()].map(({ element }) => element));
  }

  /** The elements never change order, so a screen reader is told which pile has which. */
  #tellPiles() {
    for (const [slot, element] of this.#slots.entries()) {
      const ids = pileAt(this.board, slot).map((card) => `${this.#id}-${card}`);
      const owned = ids.join(" ");
      if (element.getAttribute("aria-owns") !== owned) element.setAttribute("aria-owns", owned);
    }
  }

  #fit() {
    const layout = new Layout(this.root.clientWidth, this.root.clientHeight);
    if (JSON.stringify(layout) === JSON.stringify(this.layout)) return;
    this.layout = layout;
    this.root.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.root.style.setProperty("--card-height", `${layout.cardHeight}px`);
    this.root.style.setProperty("--column-height", `${layout.columnHeight}px`);
    this.#paintFaces();
    for (const [slot, element] of this.#slots.entries()) {
      const { x, y } = layout.corner(slot);
      element.style.transform = `translate(${x}px, ${y}px)`;
    }
    this.#placeBacks();
    for (const [card, spot] of layout.spots(this.board)) this.#pieces.get(card)?.put(spot);
  }

  #placeBacks() {
    const inColumns = DECK.length - this.#backsHome;
    for (const [dealt, back] of this.#backs.entries()) {
      const foundation = CELLS.length + ((DECK.length - 1 - dealt) % SUITS.length);
      const slot = dealt < inColumns ? LANES + (dealt % LANES) : foundation;
      back.put(this.layout.spot(slot, Math.floor(dealt / LANES), 7));
    }
  }
}

/**
 * @param {string} place
 * @param {number} slot
 */
function slotElement(place, slot) {
  const suit = slot - CELLS.length;
  const kind = place === HOME ? "foundation" : slot < LANES ? "cell" : "column";
  const name = place === HOME ? `home of ${SUIT_NAMES[suit]}` : placeName(place);
  return make(
    "div",
    { class: `place ${kind}`, "data-place": place, role: "group", "aria-label": name },
    ...(place === HOME ? [suitMark(suit, "place-suit")] : []),
  );
}
