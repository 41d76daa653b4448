/** @import { Piles } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { AnalysisView } from "../analysis/analysis-view.js";
import { connectControls } from "../analysis/controls.js";
import { lineUrl } from "../analysis/links.js";
import { MoveTree } from "../analysis/tree.js";
import { embedded } from "../dom.js";
import { newBoard } from "../rules/board.js";
import { findVariant } from "../variants.js";

// Safari allows a page to change its URL only 100 times in 30 seconds.
const SAVE_EVERY_MS = 350;

/** @type {{ key: string, variant: string, board: Piles, moves: Move[], autoplay: boolean, at: number }} */
const opening = embedded("analysis");
const tree = new MoveTree(newBoard(findVariant(opening.variant), opening.board));
// The URL has one line. The branches are in the history entry, so they survive a reload.
if (history.state?.key === opening.key) tree.restore(history.state.tree);
else tree.goTo(tree.addLine(tree.root, opening)[opening.at - 1] ?? tree.root);

const view = new AnalysisView(tree);
const path = () => lineUrl(tree.current, tree.last, opening.key);
connectControls(view, () => location.origin + path());

let saveTimer = 0;
function save() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  history.replaceState({ key: opening.key, tree: tree.save() }, "", path());
}
view.addEventListener("change", () => {
  saveTimer ||= setTimeout(save, SAVE_EVERY_MS);
});

if (location.hash === "#edit") {
  save();
  view.edit();
}
