/** @import { Table } from "./table.js" */
import { DECK, rankOf, SUITS, suitOf } from "../rules/cards.js";
import { suitMark } from "./faces.js";

// The last cards take up to this many glides to get home.
const START_IN_GLIDES = 9;
const CARD_GAP_MS = 22;
const ROUND_TRIP_MS = 4200;
/** The parts of a card's round trip that it takes to join the wheel, and to leave it. */
const [JOIN, LEAVE] = [0.12, 0.88];
const RESULT_WAITS_MS = 2200;
const SPARKS = 40;
const SPARK_MS = 1500;

/** @typedef {{ x: number, y: number, radius: number }} Wheel */

/**
 * A win's finish: the cards stream out into a turning wheel, suits burst from its hub, and the
 * cards fly home again. The result waits for its first part, and any tap or key ends it.
 * @param {Table} table
 * @param {HTMLElement} [result] The panel that the wheel keeps clear of, as far as it can.
 */
export function celebrate(table, result) {
  if (table.glideMs === 0) return;
  const ending = new AbortController();
  const { signal } = ending;
  const end = () => ending.abort();
  for (const type of ["pointerdown", "keydown", "resize"]) {
    // Capturing keeps the key that won the game from ending its finish.
    addEventListener(type, end, { signal, capture: true });
  }
  table.addEventListener("change", end, { signal });
  const startMs = START_IN_GLIDES * table.glideMs;
  const showResult = () => result?.classList.remove("waiting");
  result?.classList.add("waiting");
  const resultTimer = setTimeout(showResult, startMs + RESULT_WAITS_MS);
  const timer = setTimeout(() => {
    const wheel = wheelBeside(table, result);
    const animations = [...turnCards(table, wheel), ...burst(table, wheel)];
    table.root.classList.add("celebrating");
    signal.addEventListener("abort", () => {
      for (const animation of animations) animation.cancel();
      table.root.classList.remove("celebrating");
    });
    Promise.allSettled(animations.map(({ finished }) => finished)).then(end);
  }, startMs);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    clearTimeout(resultTimer);
    showResult();
  });
}

/**
 * @param {Table} table
 * @param {HTMLElement} [result]
 * @returns {Wheel}
 */
function wheelBeside({ root, layout }, result) {
  const table = root.getBoundingClientRect();
  const panel = result?.getBoundingClientRect();
  const leftOfPanel = (panel?.left ?? 0) - table.left;
  const width = leftOfPanel > table.width / 3 ? Math.min(table.width, leftOfPanel) : table.width;
  // An upright screen has the panel at the bottom, so the wheel rises over it like a sun.
  const rise = panel?.width && panel.left < table.right && width === table.width ? table.top : 0;
  const reach = Math.min(width, table.height + rise) / 2 - 4;
  const radius = Math.max(reach - layout.cardHeight / 2, layout.cardWidth);
  return { x: width / 2, y: reach + 4 - rise, radius };
}

/**
 * The kings leave first, and every card follows the same circle.
 * @param {Table} table
 * @param {Wheel} wheel
 */
function turnCards(table, { x, y, radius }) {
  const hub = { x: x - table.layout.cardWidth / 2, y: y - table.layout.cardHeight / 2 };
  const turningMs = ROUND_TRIP_MS * (LEAVE - JOIN);
  /** @type {(at: { x: number, y: number }, turns: number, out: number) => string} */
  const pose = (at, turns, out) =>
    `translate(${at.x}px, ${at.y}px) rotate(${turns}turn) translateY(${-out}px)`;
  return DECK.flatMap((card) => {
    const [element, home] = [table.elementOf(card), table.spotOf(card)];
    if (!element || !home) return [];
    const fromTop = DECK.length / SUITS.length - rankOf(card);
    const delay = (fromTop * SUITS.length + suitOf(card)) * CARD_GAP_MS;
    // Each suit takes a quarter of the wheel, in order of rank.
    const seat = suitOf(card) / SUITS.length - fromTop / DECK.length + delay / turningMs;
    const first = seat - Math.round(seat);
    const frames = [
      { transform: pose(home, 0, 0), easing: "ease-out" },
      { transform: pose(hub, first, radius), offset: JOIN },
      { transform: pose(hub, first + 1, radius), offset: LEAVE, easing: "ease-in-out" },
      { transform: pose(home, 1, 0) },
    ];
    return element.animate(frames, { duration: ROUND_TRIP_MS, delay });
  });
}

/**
 * @param {Table} table
 * @param {Wheel} wheel
 */
function burst({ root }, { x, y, radius }) {
  return Array.from({ length: SPARKS }, (_, count) => {
    const suit = count % SUITS.length;
    const spark = suitMark(suit, `spark spark-${suit}`);
    const [turn, far] = [Math.random(), radius * (0.6 + Math.random())];
    const aim = `translate(${x}px, ${y}px) rotate(${turn}turn)`;
    const frames = [
      { transform: `${aim} translateY(0) scale(0.2)`, opacity: 1 },
      { opacity: 1, offset: 0.8 },
      { transform: `${aim} translateY(${-far}px) scale(1.3)`, opacity: 0 },
    ];
    root.append(spark);
    const delay = ROUND_TRIP_MS * (0.25 + (0.45 * count) / SPARKS);
    const animation = spark.animate(frames, { duration: SPARK_MS, delay, easing: "ease-out" });
    animation.onfinish = animation.oncancel = () => spark.remove();
    return animation;
  });
}
