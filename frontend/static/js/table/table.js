/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Step } from "../rules/game.js" */
/** @import { Deck, Faces } from "./faces.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Variant } from "../rules/variants.js" */
import { afterPaint, make } from "../dom.js";
import { newBoard } from "../rules/board.js";
import { DECK, SUITS } from "../rules/cards.js";
import { HOME } from "../rules/variants.js";
import { columnForKings, foundationName, placeName } from "./descriptions.js";
import { cardElement, kingMark, paintFace, suitMark } from "./faces.js";
import { Layout } from "./layout.js";
import { keyOfPlace, Slots } from "./slots.js";
import { Sprite } from "./sprite.js";

/**
 * A highlight, named by its CSS class. "lit" is a legal destination, "aimed" is where a drag would
 * drop, "suggested" is a hint's card and slot, and "awaited" is the hint's destination.
 * @typedef {"lit" | "aimed" | "suggested" | "awaited" | "selected" | "peeked" | "cursor"
 *   | "mistaken"} Mark
 */

const CASCADE_STEP_IN_GLIDES = 0.45;
const LONGEST_CASCADE_IN_GLIDES = 8;
const MIN_WIDTH_FOR_PIPS_PX = 64;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

let tablesMade = 0;

/**
 * Shows a board, for playing, watching and replays. It knows nothing about the network or whose
 * game it is. Its cards lie face down until it gets a board. It fires `change` after each new one.
 */
export class Table extends EventTarget {
  /** @type {number | undefined} The covered cards that a column needs room for, if not a deal's. */
  covered;
  #id = `table${++tablesMade}`;
  #wantedGlideMs = 160;
  #backsHome = 0;
  /** @type {Deck} */
  #deck = "two";
  /** @type {Faces} */
  #faces = "classic";
  #sprites = new Map(DECK.map((card) => [card, new Sprite(cardElement(card))]));
  #backs = DECK.map(() => new Sprite(make("div", { class: "card back" })));
  #trays = ["cells", "foundations"].map((group) => make("div", { class: `tray ${group}` }));
  /** @type {HTMLElement[]} */
  #slotElements = [];
  #lifetime = new AbortController();
  #resizeObserver = new ResizeObserver(() => this.#fit());
  #drawMarksSoon = afterPaint(() => this.#drawMarks());
  #labelPilesSoon = afterPaint(() => this.#labelPiles());
  /** @type {Map<Mark, Element[]>} */
  #marked = new Map();

  /**
   * @param {HTMLElement} root An empty element, which the table fills.
   * @param {Variant} variant Used until the table gets a board, which has its own.
   */
  constructor(root, variant) {
    super();
    this.root = root;
    this.board = newBoard(variant, { columns: [] });
    this.slots = new Slots(variant);
    this.layout = new Layout(this.slots, 0, 0);
    for (const [card, { element }] of this.#sprites) element.id = `${this.#id}-${card}`;
    this.#drawSlots();
    root.append(...this.#backs.map(({ element }) => element));
    this.#resizeObserver.observe(root);
  }

  /** Aborted by `destroy`. Inputs pass it to their event listeners, so they end with the table. */
  get signal() {
    return this.#lifetime.signal;
  }

  /** Stops the table and its inputs, and empties the root element, which a new table can use. */
  destroy() {
    this.#lifetime.abort();
    this.#resizeObserver.disconnect();
    this.#marked.clear();
    this.root.replaceChildren();
    this.root.classList.remove("roomy", "narrow", "tall", "labelled", "large-print");
  }

  get faceUp() {
    return this.#backs.length === 0;
  }

  /** @param {Variant} variant Another one than the table's clears the board. */
  set variant(variant) {
    if (variant.key === this.board.variant.key) return;
    this.board = newBoard(variant, { columns: [] });
    this.slots = new Slots(variant);
    this.#drawSlots();
  }

  /** @param {Deck} deck */
  set deck(deck) {
    this.#deck = deck;
    this.#paintFaces();
  }

  /** @param {Faces} faces */
  set faces(faces) {
    if (faces === this.#faces) return;
    this.#faces = faces;
    this.root.classList.toggle("large-print", faces === "large");
    this.#applyLayout(this.#measure());
  }

  get glideMs() {
    return REDUCED_MOTION.matches ? 0 : this.#wantedGlideMs;
  }

  set glideMs(ms) {
    this.#wantedGlideMs = ms;
    this.root.style.setProperty("--glide", `${ms}ms`);
  }

  /**
   * @param {Board} board
   * @param {Step[]} steps The steps that led to it. Their auto-played cards move one by one.
   */
  show(board, steps = []) {
    this.variant = board.variant;
    if (pilesAsText(board) === pilesAsText(this.board)) return;
    this.board = board;
    const cascade = steps.flatMap(({ fact }) => (fact.type === "moved" ? fact.auto : []));
    const gap = Math.min(CASCADE_STEP_IN_GLIDES, LONGEST_CASCADE_IN_GLIDES / cascade.length);
    for (const [card, spot] of this.layout.spots(board)) {
      const delayMs = (cascade.indexOf(card) + 1) * gap * this.glideMs;
      this.#sprites.get(card)?.send(spot, delayMs, this.glideMs);
    }
    if (!this.faceUp) this.#turnFaceUp();
    this.#labelPilesSoon();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Shows a sealed game's progress. The face-down cards are spread evenly, to reveal nothing else.
   * @param {number} cardsHome
   */
  showFaceDown(cardsHome) {
    if (cardsHome === this.#backsHome) return;
    this.#backsHome = cardsHome;
    this.#placeBacks();
  }

  /** @param {Card} card */
  spotOf(card) {
    return this.#sprites.get(card)?.spot;
  }

  /** @param {Card | number} what A card, or a slot. */
  elementOf(what) {
    return typeof what === "number" ? this.#slotElements[what] : this.#sprites.get(what)?.element;
  }

  /**
   * The card or slot that an element belongs to.
   * @param {EventTarget | null} target
   * @returns {{ card?: Card, slot?: number } | null}
   */
  identify(target) {
    const element = target instanceof Element ? target.closest("[data-card], [data-place]") : null;
    if (!(element instanceof HTMLElement)) return null;
    const { card } = element.dataset;
    return card
      ? { card, slot: this.spotOf(card)?.slot }
      : { slot: this.#slotElements.indexOf(element) };
  }

  /**
   * Puts a mark on these cards and slots, and removes it from all others.
   * @param {Mark} mark
   * @param {(Card | number)[]} what
   */
  mark(mark, what) {
    const elements = what.flatMap((each) => this.elementOf(each) ?? []);
    if (elements.length === 0 && !this.#marked.get(mark)?.length) return;
    this.#marked.set(mark, elements);
    // Removing marks can wait, so that the first frame of an animation has nothing to paint.
    if (elements.length === 0 && this.glideMs) this.#drawMarksSoon();
    else this.#drawMarks();
  }

  /**
   * The slots that moves lead to, and the cards on top there.
   * @param {Move[]} moves
   */
  targets(moves) {
    const slots = moves.map(({ card, to }) => this.slots.ofPlace(to, card));
    return [...slots, ...slots.flatMap((slot) => this.slots.pile(this.board, slot).slice(-1))];
  }

  /** @param {Move | null} move The move to highlight as a hint, or null for none. */
  suggest(move) {
    this.mark("suggested", move ? [move.card, this.slots.ofPlace(move.to, move.card)] : []);
    this.mark("awaited", move ? this.targets([move]) : []);
  }

  /**
   * @param {Card[]} pile
   * @param {number} dx
   * @param {number} dy
   */
  hold(pile, dx, dy) {
    for (const card of pile) this.#sprites.get(card)?.hold(dx, dy);
  }

  /** Lets the dragged cards glide to their places on the board. */
  release() {
    for (const sprite of this.#sprites.values()) sprite.release(this.glideMs);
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
    const roomy = this.root.classList.toggle(
      "roomy",
      this.layout.cardWidth >= MIN_WIDTH_FOR_PIPS_PX,
    );
    for (const [card, { element }] of this.#sprites) {
      paintFace(element, card, this.#deck, this.#faces, roomy);
    }
  }

  #turnFaceUp() {
    for (const { element } of this.#backs.splice(0)) element.remove();
    this.root.append(...[...this.#sprites.values()].map(({ element }) => element));
  }

  /**
   * The card elements never change order, so `aria-owns` tells screen readers each pile's cards.
   */
  #labelPiles() {
    for (const [slot, element] of this.#slotElements.entries()) {
      const ids = this.slots.pile(this.board, slot).map((card) => `${this.#id}-${card}`);
      const owned = ids.join(" ");
      if (element.classList.contains("for-kings")) {
        const place = this.slots.placeOf(slot);
        element.ariaLabel = owned ? placeName(this.board.variant, place) : columnForKings(place);
      }
      if (element.getAttribute("aria-owns") !== owned) element.setAttribute("aria-owns", owned);
    }
  }

  #drawSlots() {
    for (const element of this.#slotElements) element.remove();
    this.#slotElements = this.slots.all.map((slot) => this.#slotElement(slot));
    this.#applyLayout(this.#measure());
    this.root.prepend(...this.#trays, ...this.#slotElements);
  }

  /** @param {number} slot */
  #slotElement(slot) {
    const [place, suit] = [this.slots.placeOf(slot), slot - this.slots.firstFoundation];
    const kind = place === HOME ? "foundation" : this.slots.isColumn(slot) ? "column" : "cell";
    const name = place === HOME ? foundationName(suit) : placeName(this.board.variant, place);
    const forKings = kind === "column" && this.board.variant.kings_only;
    const key = keyOfPlace(place);
    return make(
      "div",
      {
        id: `${this.#id}-${slot}`,
        class: forKings ? "place column for-kings" : `place ${kind}`,
        "data-place": place,
        "data-label": key === place ? place : `${place} · ${key.toUpperCase()}`,
        role: "group",
        "aria-label": name,
      },
      ...(place === HOME ? [suitMark(suit, "place-suit")] : []),
      ...(forKings ? [kingMark()] : []),
    );
  }

  #measure() {
    const { clientWidth, clientHeight } = this.root;
    return new Layout(this.slots, clientWidth, clientHeight, this.#faces === "large", this.covered);
  }

  #fit() {
    const layout = this.#measure();
    if (JSON.stringify(layout) !== JSON.stringify(this.layout)) this.#applyLayout(layout);
  }

  /** @param {Layout} layout */
  #applyLayout(layout) {
    this.layout = layout;
    this.root.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.root.style.setProperty("--card-height", `${layout.cardHeight}px`);
    this.root.style.setProperty("--column-height", `${layout.columnHeight}px`);
    this.root.classList.toggle("narrow", layout.narrow);
    this.root.classList.toggle("tall", layout.tall);
    this.root.classList.toggle("labelled", layout.labelled);
    for (const [group, tray] of this.#trays.entries()) {
      const box = Object.entries(layout.trays[group] ?? {});
      tray.hidden = box.length === 0;
      for (const [side, px] of box) tray.style.setProperty(side, `${px}px`);
    }
    this.#paintFaces();
    for (const [slot, element] of this.#slotElements.entries()) {
      const { x, y } = layout.corner(slot);
      element.style.transform = `translate(${x}px, ${y}px)`;
    }
    this.#placeBacks();
    for (const [card, spot] of layout.spots(this.board)) this.#sprites.get(card)?.put(spot);
  }

  #placeBacks() {
    const { firstFoundation, firstColumn, columns } = this.slots;
    const cells = this.board.variant.dealt_to_cells.map((place) => this.slots.ofPlace(place));
    const inColumns = DECK.length - cells.length;
    const height = Math.ceil(inColumns / columns.length);
    for (const [dealt, back] of this.#backs.entries()) {
      const fromEnd = DECK.length - 1 - dealt;
      const dealtTo = cells[dealt - inColumns] ?? firstColumn + (dealt % columns.length);
      const slot = fromEnd < this.#backsHome ? firstFoundation + (fromEnd % SUITS.length) : dealtTo;
      back.put(this.layout.spot(slot, Math.floor(dealt / columns.length), height));
    }
  }
}

/** @param {Board} board */
const pilesAsText = ({ columns, cells, home }) => JSON.stringify([columns, cells, home]);
