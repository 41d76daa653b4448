/** @import { Moment } from "../replay/timeline.js" */
/** @import { Piles } from "../rules/board.js" */
/** @import { Fact } from "../rules/game.js" */
import { element, embedded, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { Playback } from "../replay/playback.js";
import { Plot } from "../replay/plot.js";
import { tablesInStep } from "../replay/tables-in-step.js";
import { Timeline } from "../replay/timeline.js";
import { newBoard } from "../rules/board.js";
import { label } from "../rules/cards.js";
import { newGame } from "../rules/game.js";
import { describeStep } from "../table/descriptions.js";
import { findVariant } from "../variants.js";
import { formatFinalTime } from "../widgets/time-format.js";

/** @type {{ variant: string, layout: Piles, sides: { name: string, events: Fact[] }[] }} */
const { variant: key, layout, sides } = embedded("comparison");
const variant = findVariant(key);
const tables = tablesInStep(variant);
const timelines = sides.map(({ events }) => {
  const timeline = new Timeline(newGame(newBoard(variant, layout), true));
  timeline.extend(events);
  return timeline;
});
const moments = timelines.flatMap((one) => one.moments).sort((a, b) => a.atMs - b.atMs);
const endMs = moments.at(-1)?.atMs ?? 0;
const [slider, speed] = [
  typedElement("clock", HTMLInputElement),
  typedElement("clock-speed", HTMLSelectElement),
];
const playback = new Playback(upcoming, draw);
const plot = new Plot(element("plot"), goTo);
/** @type {(Moment | undefined)[]} */
const shown = [];

playback.inRealTime = true;
slider.max = String(endMs);
plot.draw(timelines.map((one, at) => ({ label: sides[at]?.name ?? "", marks: one.progress() })));
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
// The slider's own step is a millisecond.
slider.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: back, ArrowDown: back, ArrowRight: forward, ArrowUp: forward }[
    event.key
  ];
  if (!step) return;
  event.preventDefault();
  step();
});
element("clock-back").addEventListener("click", back);
element("clock-forward").addEventListener("click", forward);
element("replay-play").addEventListener("click", playOrPause);
speed.addEventListener("change", () => {
  playback.speed = Number(speed.value);
});
for (const link of document.querySelectorAll("[data-at-ms]")) {
  link.addEventListener("click", () => goTo(Number(link.getAttribute("data-at-ms"))));
}
document.getElementById("show-parting")?.addEventListener("click", showParting);
playback.speed = Number(speed.value);
draw();

/** @returns {Moment[]} */
function upcoming() {
  return moments.filter(({ atMs }) => atMs > playback.clockMs);
}

function back() {
  goTo(moments.findLast(({ atMs }) => atMs < playback.clockMs)?.atMs ?? 0);
}

function forward() {
  goTo(upcoming()[0]?.atMs ?? endMs);
}

function playOrPause() {
  if (playback.running) playback.stop();
  else {
    if (playback.clockMs >= endMs) playback.clockMs = 0;
    playback.start();
  }
  draw();
}

/** @param {number} atMs */
function goTo(atMs) {
  playback.stop();
  playback.clockMs = Math.max(0, Math.min(atMs, endMs));
  draw();
}

/** The games got there at different times, so each board leaves the clock until it next moves. */
function showParting() {
  const seqs = String(element("show-parting").dataset.seqs).split(" ");
  const parting = timelines.map((one, side) => one.moments[Number(seqs[side])] ?? one.last);
  goTo(Math.min(...parting.map(({ atMs }) => atMs)));
  parting.forEach(show);
  element("boards").scrollIntoView();
}

function draw() {
  const { clockMs, running } = playback;
  for (const [side, one] of timelines.entries()) {
    show(one.moments.findLast(({ atMs }) => atMs <= clockMs) ?? one.last, side);
  }
  slider.valueAsNumber = clockMs;
  slider.ariaValueText = formatFinalTime(clockMs);
  setText("clock-time", formatFinalTime(clockMs));
  plot.pointAt(clockMs);
  element("replay-play").classList.toggle("playing", running);
  element("replay-play").ariaLabel = running ? gettext("Pause") : gettext("Play");
}

/**
 * @param {Moment} moment
 * @param {number} side
 */
function show(moment, side) {
  if (shown[side] === moment) return;
  shown[side] = moment;
  const { game, fact, atMs } = moment;
  const note = fact
    ? `${formatFinalTime(atMs)} · ${describeStep({ fact, game }, label)}`
    : gettext("The start");
  tables[side]?.(game.position.board, fact?.type === "moved" ? [fact.card] : [], note);
}
