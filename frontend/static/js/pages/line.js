/** @import { Piles } from "../rules/board.js" */
/** @import { Fact, Step } from "../rules/game.js" */
import { embedded, setText } from "../dom.js";
import { TableView } from "../game/table-view.js";
import { Replay } from "../replay/replay.js";
import { newGame } from "../rules/game.js";
import { startingBoard } from "../rules/setups.js";
import { findVariant } from "../variants.js";

/** @type {{ board: Piles, variant?: string, facts: Fact[], words: string[] }} */
const { board: position, variant, facts, words } = embedded("line");
const board = startingBoard({ variant: findVariant(variant), position });
const tableView = new TableView(null);
tableView.setVariant(board.variant);
const replay = new Replay(draw);

replay.follow(newGame(board, true), facts);
replay.seek(new URLSearchParams(location.search).get("at") ?? "0");

/** @param {Step[]} steps */
function draw(steps) {
  const { seq = 0, game } = replay.moment ?? {};
  const next = facts[seq];
  tableView.table.show(game?.position.board ?? board, steps);
  tableView.table.suggest(next?.type === "moved" ? next : null);
  tableView.announce(steps);
  setText("moves", seq);
  setText("next", words[seq] ?? "—");
  document.getElementById("line-end")?.toggleAttribute("hidden", !replay.atEnd);
}
