/** @import { Piles } from "../rules/board.js" */
/** @import { Move } from "../rules/moves.js" */
import { AnalysisView } from "../analysis/analysis-view.js";
import { connectControls } from "../analysis/controls.js";
import { treeUrl } from "../analysis/links.js";
import { MoveTree } from "../analysis/tree.js";
import { isTreeFragment, readTree } from "../analysis/tree-links.js";
import { element, embedded, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { newBoard } from "../rules/board.js";
import { findVariant } from "../variants.js";

// Safari allows a page to change its URL only 100 times in 30 seconds.
const SAVE_EVERY_MS = 350;

/** @type {{ key: string, variant: string, board: Piles, moves: Move[], autoplay: boolean, at: number }} */
const opening = embedded("analysis");
const start = newBoard(findVariant(opening.variant), opening.board);
// The history entry also has a tree that is too big for a link, so that it survives a reload.
const saved = history.state?.key === opening.key ? history.state.tree : readTree(location.hash);
const restored = saved && MoveTree.restore(start, saved);
const tree = restored || new MoveTree(start);
if (!restored) tree.goTo(tree.addLine(tree.root, opening)[opening.at - 1] ?? tree.root);

const view = new AnalysisView(tree);
connectControls(view, () => location.origin + checkedUrl());
if (restored) checkedUrl();
else if (isTreeFragment(location.hash)) {
  showFault(gettext("This link was cut off or damaged, so some of its lines are missing."));
}

let saveTimer = 0;
view.addEventListener("change", () => {
  saveTimer ||= setTimeout(save, SAVE_EVERY_MS);
});
// A browser does not load a link that differs from this page's only in its fragment.
addEventListener("hashchange", () => {
  clearTimeout(saveTimer);
  location.reload();
});

if (location.hash === "#edit") {
  save();
  view.edit();
}

function save() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  history.replaceState({ key: opening.key, tree: tree.save() }, "", checkedUrl());
}

/** The link to the tree. The page says so if it has only a part. */
function checkedUrl() {
  const { url, isWhole } = treeUrl(tree, opening.key);
  const tooLong = gettext("These lines are too long for a link, so it has only a part of them.");
  showFault(isWhole ? "" : tooLong);
  return url;
}

/** @param {string} message */
function showFault(message) {
  setText("link-fault", message);
  element("link-fault").hidden = !message;
}
