/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Variant } from "../rules/variants.js" */
import { applyAppearance } from "../settings.js";
import { Table } from "../table/table.js";

/**
 * The tables of `comparing/boards.html`. Each is a function that shows a board, marks the cards
 * that have just moved, and writes a note above it.
 * @param {Variant} variant
 * @returns {((board: Board, moved: Card[], note: string) => void)[]}
 */
export function tablesInStep(variant) {
  return [...document.querySelectorAll(".in-step > section")].map((side) => {
    const table = new Table(/** @type {HTMLElement} */ (side.querySelector(".table")), variant);
    applyAppearance(table);
    return (board, moved, note) => {
      table.show(board);
      table.mark("suggested", moved);
      side.querySelector(".turn-note")?.replaceChildren(note);
    };
  });
}
