/** @import { Piles } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
import { element, embedded, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { tablesInStep } from "../replay/tables-in-step.js";
import { newBoard } from "../rules/board.js";
import { findVariant } from "../variants.js";

const TURN_MS = 900;

/**
 * A turn has the moves that each side has made by then, and whether both made the same one.
 * @type {{ variant: string, sides: { boards: Piles[], cards: Card[], notes: string[] }[],
 *   turns: [number, number, boolean][] }}
 */
const { variant: key, sides, turns } = embedded("in-step");
const variant = findVariant(key);
const slider = typedElement("turn", HTMLInputElement);
const tables = tablesInStep(variant);
let timer = 0;

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
element("turn-back").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
element("turn-forward").addEventListener("click", () => goTo(slider.valueAsNumber + 1));
element("turn-play").addEventListener("click", () => {
  goTo(slider.valueAsNumber % turns.length, timer === 0);
});
goTo(0);

/** @param {number} turn */
function goTo(turn, playing = false) {
  slider.valueAsNumber = turn;
  const at = slider.valueAsNumber;
  clearTimeout(timer);
  timer = playing && at < turns.length ? setTimeout(goTo, TURN_MS, at + 1, true) : 0;
  element("turn-play").ariaPressed = String(timer !== 0);
  draw(at);
}

/** @param {number} at */
function draw(at) {
  const [now, before] = [turns[at - 1], turns[at - 2]];
  const verdict = now?.[2] ? gettext("The same move") : gettext("The games differ here");
  setText("turn-verdict", now ? verdict : "");
  for (const [side, { boards, cards, notes: texts }] of sides.entries()) {
    const made = Number(now?.[side] ?? 0);
    const moved = made > Number(before?.[side] ?? 0) ? [made - 1] : [];
    const piles = boards[made];
    if (!piles) continue;
    tables[side]?.(
      newBoard(variant, piles),
      moved.flatMap((index) => cards[index] ?? []),
      moved.map((index) => `${made}. ${texts[index]}`).join(""),
    );
  }
}
