/** @import { Piles } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { embedded, makeSvg } from "../dom.js";
import { newBoard } from "../rules/board.js";
import { applyAppearance } from "../settings.js";
import { Table } from "../table/table.js";
import { findVariant } from "../variants.js";

/** @type {{ variant: string, position: Piles, played: Move | null, better: Move }[]} */
const moments = embedded("moments");
const roots = document.querySelectorAll(".moment .table");

for (const [at, { variant, position, played, better }] of moments.entries()) {
  const root = roots[at];
  if (!(root instanceof HTMLElement)) continue;
  const board = newBoard(findVariant(variant), position);
  const table = new Table(root, board.variant);
  applyAppearance(table);
  table.show(board);
  table.mark("suggested", [better.card]);
  const arrows = makeSvg("svg", { class: "arrows", "aria-hidden": "true" });
  root.after(arrows);
  // The table began to observe its size first, so its cards are in place when this runs.
  new ResizeObserver(() => {
    const wrong = played ? [arrow(table, played, "played")] : [];
    arrows.replaceChildren(...wrong, arrow(table, better, "better"));
  }).observe(root);
}

/**
 * An arrow from a move's card to where it would land.
 * @param {Table} table
 * @param {Move} move
 * @param {string} kind
 */
function arrow(table, { card, to }, kind) {
  const { layout, slots, board } = table;
  const slot = slots.ofPlace(to, card);
  const size = slots.pile(board, slot).length;
  const [from, onto] = [
    table.spotOf(card) ?? layout.corner(slot),
    layout.spot(slot, size, size + 1),
  ];
  const [unit, middle] = [layout.cardWidth / 10, layout.cardHeight * 0.6];
  // Of a covered card, only a strip shows.
  const y = from.y + (table.spotOf(card)?.covered ? 3 * unit : middle);
  const [dx, dy] = [onto.x - from.x, onto.y + middle - y];
  const [neck, degrees] = [Math.hypot(dx, dy) / unit - 3, (Math.atan2(dy, dx) * 180) / Math.PI];
  const shaft = `M0 0H${neck}`;
  return makeSvg(
    "g",
    {
      class: kind,
      "data-move": card + to,
      transform: `translate(${from.x + 5 * unit} ${y}) rotate(${degrees}) scale(${unit})`,
    },
    makeSvg("path", { class: "rim", d: shaft }),
    makeSvg("path", { class: "head", d: `M${neck} -1.9l3.2 1.9l-3.2 1.9z` }),
    makeSvg("path", { class: "shaft", d: shaft }),
  );
}
