/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Fact } from "../rules/game.js" */
import { newGame } from "../rules/game.js";
import { Table } from "../table/table.js";
import { element } from "./dom.js";
import { Replay } from "./replay.js";

/** @type {{ board: Board, facts: Fact[], words: string[] }} */
const { board, facts, words } = JSON.parse(element("line").textContent ?? "");
const table = new Table(element("table"), board);
const replay = new Replay(draw);

replay.offer(newGame(board, true), facts, "0");
draw([]);

/** @param {Card[]} cascade */
function draw(cascade) {
  const next = facts[replay.step];
  table.show(replay.moment?.game.position.board ?? board, cascade);
  table.suggest(next?.type === "moved" ? next : null);
  element("moves").textContent = String(replay.step);
  element("next").textContent = words[replay.step] ?? "—";
  document.getElementById("line-end")?.toggleAttribute("hidden", !replay.atEnd);
}
