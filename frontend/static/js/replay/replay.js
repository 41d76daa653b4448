/** @import { Fact, Game, Step } from "../rules/game.js" */
/** @import { Series } from "./plot.js" */
/** @import { Moment } from "./timeline.js" */
import { element, isOnControl, isTyping, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { label } from "../rules/cards.js";
import { describeStep, spellOutCards } from "../table/descriptions.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { Playback } from "./playback.js";
import { Plot } from "./plot.js";
import { Timeline } from "./timeline.js";

/** Steps through a game, by hand or automatically. At the last move, it follows a live game. */
export class Replay {
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {Moment[]} The moments on the slider: all of them, or only the kept moves. */
  #moments = [];
  #index = 0;
  /** @type {Series | null} */
  #rival = null;
  #slider = typedElement("replay-position", HTMLInputElement);
  #undos = document.querySelector("#replay-undos");
  #playback = new Playback(
    () => this.#moments.slice(this.#index + 1),
    (due) => this.#advance(due),
  );
  #plot;
  #onChange;

  /** @param {(steps: Step[]) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const plot = document.getElementById("plot");
    this.#plot = plot && new Plot(plot, (ms) => this.#goToLast(({ atMs }) => atMs <= ms));
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    element("replay-back").addEventListener("click", () => this.#goTo(this.#index - 1));
    element("replay-forward").addEventListener("click", () => this.#goTo(this.#index + 1));
    element("replay-play").addEventListener("click", () => this.#playOrPause());
    document.getElementById("replay-live")?.addEventListener("click", () => this.#goTo(Infinity));
    element("replay").addEventListener("change", () => this.#applyOptions());
    addEventListener("keydown", (event) => this.#press(event));
    document.getElementById("replay-analyse")?.addEventListener("click", () => this.#analyse());
    const link = document.getElementById("replay-link");
    if (link)
      connectCopyButton(
        link,
        () => `${location.origin}${location.pathname}?at=${this.moment?.seq}`,
      );
  }

  /** The moment that the slider is at, once there is something to replay. */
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
   * @param {Game} start
   * @param {(Fact & { at_ms?: number })[]} facts All of the game's facts so far.
   */
  follow(start, facts) {
    if (this.#timeline?.last.seq === facts.length) return;
    this.#timeline ??= new Timeline(start);
    this.#timeline.extend(facts);
    element("replay").hidden = false;
    const isRunning = this.#timeline.last.game.status === "playing";
    document.querySelector("#replay [data-once-ended]")?.toggleAttribute("hidden", isRunning);
    element("game").classList.add("replaying");
    this.#applyOptions();
    this.#drawPlot();
  }

  /** @param {string | null} seq An event's sequence number, from a link. */
  seek(seq) {
    if (this.#timeline && seq && /^\d+$/.test(seq)) this.#goToLast((at) => at.seq <= Number(seq));
  }

  /** @param {Series | null} rival */
  compare(rival) {
    this.#rival = rival;
    this.#drawPlot();
  }

  async #analyse() {
    // Loaded only now, to keep the play page small.
    const { lineUrl } = await import("../analysis/links.js");
    const [shown, last] = [this.moment?.game.position, this.#timeline?.last.game.position];
    if (shown && last) location.assign(lineUrl(shown, last));
  }

  #applyOptions() {
    const [timeline, was] = [this.#timeline, this.moment];
    if (!timeline) return;
    const timing = document.querySelector("#replay-pace");
    this.#playback.inRealTime = timing instanceof HTMLSelectElement && timing.value === "real";
    this.#playback.speed = Number(typedElement("replay-speed", HTMLSelectElement).value);
    const skips = this.#undos instanceof HTMLInputElement && !this.#undos.checked;
    const seq = this.atEnd ? timeline.last.seq : (was?.seq ?? 0);
    this.#moments = skips ? timeline.keptMoments() : [...timeline.moments];
    this.#index = this.#moments.findLastIndex((moment) => moment.seq <= seq);
    if (this.moment !== was) this.#playback.clockMs = this.moment?.atMs ?? 0;
    this.#draw();
    if (this.moment !== was && !this.atEnd) this.#onChange([]);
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
    this.#onChange(stepsOf(forward));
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
    if (due.length > 0) this.#onChange(stepsOf(due));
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
    const caption = step ? describeStep(step, label) : gettext("The start");
    this.#slider.max = String(this.#moments.length - 1);
    this.#slider.value = String(this.#index);
    this.#slider.ariaValueText = `${this.#index}: ${spellOutCards(caption)}`;
    setText("replay-caption", caption);
    element("replay-play").classList.toggle("playing", this.#playback.running);
    element("replay-play").ariaLabel = this.#playback.running ? gettext("Pause") : gettext("Play");
    this.#plot?.pointAt(this.clockMs);
  }

  #drawPlot() {
    const own = { label: gettext("This game"), marks: this.#timeline?.progress() ?? [] };
    this.#plot?.draw(this.#rival ? [own, this.#rival] : [own]);
    this.#plot?.pointAt(this.clockMs);
  }
}

/** @param {Moment[]} moments */
const stepsOf = (moments) => moments.flatMap(({ fact, game }) => (fact ? [{ fact, game }] : []));
