/** @import { Board } from "../rules/board.js" */
/** @import { Fact, Step } from "../rules/game.js" */
import { embedded, write } from "../dom.js";
import { newGame } from "../rules/game.js";
import { LaidTable } from "./laid-table.js";
import { Replay } from "./replay/replay.js";

/** @type {{ board: Board, facts: Fact[], words: string[] }} */
const { board, facts, words } = embedded("line");
const laid = new LaidTable(null);
const replay = new Replay(draw);

replay.follow(newGame(board, true), facts);
replay.seek(new URLSearchParams(location.search).get("at") ?? "0");

/** @param {Step[]} steps */
function draw(steps) {
  const { seq = 0, game } = replay.moment ?? {};
  const next = facts[seq];
  laid.table.show(game?.position.board ?? board, steps);
  laid.table.suggest(next?.type === "moved" ? next : null);
  laid.tell(steps);
  write("moves", seq);
  write("next", words[seq] ?? "—");
  document.getElementById("line-end")?.toggleAttribute("hidden", !replay.atEnd);
}
