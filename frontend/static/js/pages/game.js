/** @import { Progress } from "../net/frames.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Refusal } from "../rules/moves.js" */
import { GameLink } from "../net/game-link.js";
import { newGame, score } from "../rules/game.js";
import { runLimit } from "../rules/moves.js";
import { PointerInput } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { clock, finalTime } from "./clock.js";
import { Coach } from "./coach.js";
import { connectControls } from "./controls.js";
import { element, typedElement } from "./dom.js";
import { Replay } from "./replay.js";

const NOTICE_MS = 3500;
const LONGEST_RUN = 13;
const ENDINGS = { playing: "", won: "Solved!", resigned: "Resigned", expired: "Time ran out" };

const page = element("game");
const isPlayer = page.dataset.role === "player";
const link = new GameLink(page.dataset.game ?? "", {
  changed: draw,
  refused: notify,
  advised: (frame) => coach?.hear(frame),
});
const coach = document.getElementById("hint") && new Coach(link, (move) => table?.suggest(move));
const replay = new Replay(draw);
const drawControls = isPlayer ? connectControls(link) : () => {};

/** @type {Table | undefined} */
let table;
let noticeTimer = 0;

setInterval(drawClock, 200);

/** @param {Card[]} cascade */
function draw(cascade) {
  const { progress } = link;
  page.dataset.saved = String(link.pending.length === 0);
  element("offline").hidden = link.online;
  if (!progress) return;

  if (link.game && progress.status !== "playing" && !replay.moment) {
    const linkedStep = new URLSearchParams(location.search).get("at");
    const { dealt, autoplay } = link.game;
    replay.offer(newGame(dealt.board, autoplay), link.events, linkedStep);
  }
  const game = replay.moment?.game ?? link.game;
  if (game) showBoard(game.position.board, cascade);
  element("moves").textContent = String(game ? game.position.moves : progress.moves);
  element("score").textContent = String(game ? score(game, link.elapsedMs) : progress.score);
  element("room").textContent = game
    ? String(Math.min(runLimit(game.position.board), LONGEST_RUN))
    : "—";
  if (link.deal !== null) drawDeal(link.deal);
  element("hinted").hidden = !link.hinted;
  drawClock();
  drawControls();
  coach?.draw();
  drawSeal(progress);
  drawEnding(progress);
}

function drawClock() {
  element("time").textContent = clock(replay.moment?.atMs ?? link.elapsedMs);
}

/** @param {number} deal */
function drawDeal(deal) {
  element("deal").textContent = `#${deal}`;
  document.getElementById("deal-board")?.setAttribute("href", `/deals/${deal}/leaderboard`);
}

/**
 * @param {Board} board
 * @param {Card[]} cascade
 */
function showBoard(board, cascade) {
  if (table) return table.show(board, cascade);
  table = new Table(element("table"), board);
  if (!isPlayer) return;
  new PointerInput(table, {
    mayPlay: () => link.game?.status === "playing",
    move: (card, to) => link.act({ type: "move", card, to }),
    refuse: notify,
  });
}

/** @param {Progress} progress */
function drawSeal({ cards_home, status }) {
  element("sealed").hidden = link.game !== null;
  typedElement("sealed-progress", HTMLProgressElement).value = cards_home;
  element("sealed-home").textContent = `${cards_home} of 52 cards home · ${status}`;
}

/**
 * Only what the server has confirmed is announced.
 * @param {Progress} progress
 */
function drawEnding({ status, elapsed_ms, moves, score }) {
  element("ending").hidden = status === "playing" || !link.game || !replay.atEnd;
  // Only an ended game has a result that can be struck. A module loads once, however often asked.
  if (status !== "playing") import("./follow.js");
  element("ending-title").textContent = ENDINGS[status];
  element("ending-time").textContent = finalTime(elapsed_ms);
  element("ending-moves").textContent = String(moves);
  element("ending-score").textContent = String(score);
}

/** @param {Refusal} refusal */
function notify({ message }) {
  const notice = element("notice");
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
