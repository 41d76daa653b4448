// Names the table's variant, and explains its rules and keys. This is done here and not in the
// template, because a start page learns its variant only with the cards.

/** @import { Variant } from "../rules/variants.js" */
import { element, make, setText, typedElement } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { keyOfPlace } from "../table/slots.js";
import { isClassic } from "../variants.js";

/** @type {Record<string, string>} */
const DIFFICULTIES = {
  easy: gettext("Easy"),
  medium: gettext("Medium"),
  hard: gettext("Hard"),
  very_hard: gettext("Very hard"),
};

/**
 * @param {Variant} variant
 * @param {{ strict?: boolean, difficulty?: string | null }} game
 */
export function showVariantHelp(variant, { strict = false, difficulty = null } = {}) {
  const terms = [strict && gettext("Strict"), difficulty && DIFFICULTIES[difficulty]].filter(
    Boolean,
  );
  element("variant").hidden = isClassic(variant) && terms.length === 0;
  element("variant").replaceChildren(make("bdi", {}, variant.name), ["", ...terms].join(" · "));
  element("game").classList.toggle("strict", strict);
  setText("rules-name", variant.name);
  const rules = [...rulesOf(variant), ...(strict ? [STRICT_RULE] : [])];
  element("rules-list").replaceChildren(...rules.map((rule) => make("li", {}, rule)));
  typedElement("rules-more", HTMLAnchorElement).hash = helpSection(variant);
  setText("place-keys", placeKeys(variant));
  setText("finish-key", variant.cell_places.includes("f") ? "Shift+F" : "F");
}

const STRICT_RULE = gettext(
  "This game is strict: there is no undo, restart or hint, and a card that is home stays there.",
);

/**
 * The rules that differ from classic FreeCell, for the line under the table. It may be empty.
 * @param {Variant} variant
 * @param {boolean} strict
 */
export const reminder = ({ builds_in_suit, kings_only }, strict) =>
  [
    builds_in_suit && gettext("Build down in suit."),
    kings_only && gettext("Only kings fill empty columns."),
    strict && gettext("Every move is final."),
  ]
    .filter(Boolean)
    .join(" ");

/** @param {Variant} variant */
function helpSection(variant) {
  if (isClassic(variant)) return "rules";
  return /^\d/.test(variant.key) ? "layouts" : variant.key;
}

/** @param {Variant} variant */
function rulesOf({ builds_in_suit, kings_only, cells }) {
  const oneEach = ngettext(
    "The only cell holds any one card.",
    "Each of the %(cells)s cells holds any one card.",
    cells,
  );
  let run = gettext(
    "You can move one card, plus one for each empty cell, doubled for each other empty column.",
  );
  if (cells === 0) run = gettext("You can move one card, doubled for each other empty column.");
  if (kings_only) run = gettext("You can move one card, plus one for each empty cell.");
  return [
    gettext("Send all four suits home, each from the ace up to the king."),
    builds_in_suit
      ? gettext("Columns build down in suit: the 8♠ goes only on the 9♠.")
      : gettext("Columns build down in alternating colours: the 8♠ goes on the 9♥ or the 9♦."),
    kings_only
      ? gettext("An empty column takes only a king, or a run that starts with one.")
      : gettext("An empty column takes any card or run."),
    cells ? interpolate(oneEach, { cells }) : gettext("There are no cells."),
    run,
    builds_in_suit
      ? gettext("Auto-play sends home every card that can go.")
      : gettext("Auto-play sends home the cards that you can no longer need."),
  ];
}

/** @param {Variant} variant */
function placeKeys({ column_places, cell_places }) {
  const keysOf = (/** @type {string[]} */ places) => places.map(keyOfPlace).join(" ").toUpperCase();
  const [byDigit, byLetter] = [column_places.slice(0, 9), column_places.slice(9)];
  const values = {
    last: byDigit.length,
    high: byLetter.join(", "),
    letters: keysOf(byLetter),
    cells: keysOf(cell_places),
  };
  const sentences = [
    gettext("Press a source, then a destination."),
    gettext("1 to %(last)s are the columns."),
    byLetter.length > 0 &&
      ngettext(
        "%(letters)s is column %(high)s.",
        "%(letters)s are columns %(high)s.",
        byLetter.length,
      ),
    cell_places.length > 0 &&
      ngettext(
        "%(cells)s or 0 is the cell.",
        "%(cells)s are the cells, and 0 is any free cell.",
        cell_places.length,
      ),
    gettext("H is home."),
  ];
  return interpolate(sentences.filter(Boolean).join(" "), values);
}
