/** @import { Fact, Game, Step } from "../../rules/game.js" */
/** @import { Pace } from "./plot.js" */
/** @import { Moment } from "./timeline.js" */
import { element, isOnControl, isTyping, typedElement, write } from "../../dom.js";
import { label } from "../../rules/cards.js";
import { spelledOut, stepInWords } from "../../table/words.js";
import { connectCopy } from "../sharing.js";
import { Playback } from "./playback.js";
import { Plot } from "./plot.js";
import { Timeline } from "./timeline.js";

/** Going through a game's moments, by hand or by itself. At its end, it follows a live game. */
export class Replay {
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {Moment[]} Those on the slider: all, or the standing ones. */
  #moments = [];
  #index = 0;
  /** @type {Pace | null} */
  #rival = null;
  #slider = typedElement("replay-position", HTMLInputElement);
  #undos = document.querySelector("#replay-undos");
  #playback = new Playback(
    () => this.#moments.slice(this.#index + 1),
    (due) => this.#advance(due),
  );
  #plot;
  #changed;

  /** @param {(steps: Step[]) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    const plot = document.getElementById("plot");
    this.#plot = plot && new Plot(plot, (ms) => this.#goToLast(({ atMs }) => atMs <= ms));
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    element("replay-back").addEventListener("click", () => this.#goTo(this.#index - 1));
    element("replay-forward").addEventListener("click", () => this.#goTo(this.#index + 1));
    element("replay-play").addEventListener("click", () => this.#playOrPause());
    document.getElementById("replay-live")?.addEventListener("click", () => this.#goTo(Infinity));
    element("replay").addEventListener("change", () => this.#takeOptions());
    addEventListener("keydown", (event) => this.#press(event));
    const link = document.getElementById("replay-link");
    if (link)
      connectCopy(link, () => `${location.origin}${location.pathname}?at=${this.moment?.seq}`);
  }

  /** Where the slider stands, once there is something to replay. */
  get moment() {
    return this.#moments[this.#index];
  }

  get atEnd() {
    return this.#index >= this.#moments.length - 1;
  }

  get clockMs() {
    return this.#playback.clockMs;
  }

  /**
   * @param {Game} dealt
   * @param {(Fact & { at_ms?: number })[]} facts All so far.
   */
  follow(dealt, facts) {
    if (this.#timeline?.last.seq === facts.length) return;
    this.#timeline ??= new Timeline(dealt);
    this.#timeline.extend(facts);
    element("replay").hidden = false;
    element("game").classList.add("replaying");
    this.#takeOptions();
    this.#drawPlot();
  }

  /** @param {string | null} seq An event's place, as a link has it. */
  seek(seq) {
    if (this.#timeline && seq && /^\d+$/.test(seq)) this.#goToLast((at) => at.seq <= Number(seq));
  }

  /** @param {Pace | null} rival */
  compare(rival) {
    this.#rival = rival;
    this.#drawPlot();
  }

  #takeOptions() {
    const [timeline, was] = [this.#timeline, this.moment];
    if (!timeline) return;
    const pace = document.querySelector("#replay-pace");
    this.#playback.inRealTime = pace instanceof HTMLSelectElement && pace.value === "real";
    this.#playback.speed = Number(typedElement("replay-speed", HTMLSelectElement).value);
    const skips = this.#undos instanceof HTMLInputElement && !this.#undos.checked;
    const seq = this.atEnd ? timeline.last.seq : (was?.seq ?? 0);
    this.#moments = skips ? timeline.standing() : [...timeline.moments];
    this.#index = this.#moments.findLastIndex((moment) => moment.seq <= seq);
    if (this.moment !== was) this.#playback.clockMs = this.moment?.atMs ?? 0;
    this.#draw();
    if (this.moment !== was && !this.atEnd) this.#changed([]);
  }

  /** @param {(moment: Moment) => boolean} reached */
  #goToLast(reached) {
    this.#goTo(this.#moments.findLastIndex(reached));
  }

  /** @param {number} index */
  #goTo(index) {
    const forward = index === this.#index + 1 ? this.#moments.slice(index, index + 1) : [];
    this.#index = Math.max(0, Math.min(index, this.#moments.length - 1));
    this.#playback.stop();
    this.#playback.clockMs = this.moment?.atMs ?? 0;
    this.#draw();
    this.#changed(stepsOf(forward));
  }

  #playOrPause() {
    if (this.#playback.running) this.#playback.stop();
    else {
      if (this.atEnd) this.#goTo(0);
      this.#playback.start();
    }
    this.#draw();
  }

  /** @param {Moment[]} due */
  #advance(due) {
    this.#index += due.length;
    this.#draw();
    if (due.length > 0) this.#changed(stepsOf(due));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!this.#timeline || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey)
      return;
    /** @type {Record<string, number>} */
    const goals = {
      ArrowLeft: this.#index - 1,
      ArrowRight: this.#index + 1,
      Home: 0,
      End: Infinity,
    };
    const goal = goals[event.key];
    if (goal !== undefined) this.#goTo(goal);
    else if (event.key === " " && !isOnControl(event)) this.#playOrPause();
    else return;
    event.preventDefault();
  }

  #draw() {
    const [step] = stepsOf(this.#moments.slice(this.#index, this.#index + 1));
    const caption = step ? stepInWords(step, label) : "The deal";
    this.#slider.max = String(this.#moments.length - 1);
    this.#slider.value = String(this.#index);
    this.#slider.ariaValueText = `${this.#index}: ${spelledOut(caption)}`;
    write("replay-caption", caption);
    element("replay-play").ariaLabel = this.#playback.running ? "Pause" : "Play";
    this.#plot?.pointAt(this.clockMs);
  }

  #drawPlot() {
    const own = { label: "This game", marks: this.#timeline?.pace() ?? [] };
    this.#plot?.draw(this.#rival ? [own, this.#rival] : [own]);
    this.#plot?.pointAt(this.clockMs);
  }
}

/** @param {Moment[]} moments */
const stepsOf = (moments) => moments.flatMap(({ fact, game }) => (fact ? [{ fact, game }] : []));
