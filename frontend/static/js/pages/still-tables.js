// Draws the cards of each deal that a page offers to play.

import { startingBoard } from "../rules/setups.js";
import { applyAppearance } from "../settings.js";
import { Table } from "../table/table.js";
import { findVariant } from "../variants.js";

for (const root of document.querySelectorAll(".table[data-deal]")) {
  if (!(root instanceof HTMLElement)) continue;
  const variant = findVariant();
  const table = new Table(root, variant);
  applyAppearance(table);
  table.show(startingBoard({ variant, deal: Number(root.dataset.deal) }));
}
