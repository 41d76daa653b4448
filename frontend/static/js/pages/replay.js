/** @import { Card } from "../rules/cards.js" */
/** @import { Fact, Game } from "../rules/game.js" */
import { apply } from "../rules/game.js";
import { element, typedElement } from "./dom.js";

const STEP_MS = 900;

/** Stepping through a game that is over, by hand or by itself. */
export class Replay {
  /** @type {{ game: Game, atMs: number, cascade: Card[] }[]} */
  #moments = [];
  #slider = typedElement("replay-position", HTMLInputElement);
  #timer = 0;
  #changed;

  /** @param {(cascade: Card[]) => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#slider.addEventListener("input", () => this.#stepByHand(0));
    element("replay-back").addEventListener("click", () => this.#stepByHand(-1));
    element("replay-forward").addEventListener("click", () => this.#stepByHand(1));
    element("replay-play").addEventListener("click", () =>
      this.#timer ? this.#pause() : this.#play(),
    );
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  /** Where the slider stands, once there is something to replay. */
  get moment() {
    return this.#moments[this.step];
  }

  get atEnd() {
    return this.step >= this.#moments.length - 1;
  }

  /**
   * @param {Game} game As it was at the start.
   * @param {(Fact & { at_ms?: number })[]} facts
   * @param {string | null} step The one to show first, or else the last.
   */
  offer(game, facts, step) {
    this.#moments = [{ game, atMs: 0, cascade: [] }];
    for (const fact of facts) {
      game = apply(game, fact);
      const cascade = fact.type === "moved" ? fact.auto : [];
      this.#moments.push({ game, atMs: fact.at_ms ?? 0, cascade });
    }
    this.#slider.max = String(facts.length);
    this.#slider.value = step && /^\d{1,5}$/.test(step) ? step : this.#slider.max;
    element("replay").hidden = false;
  }

  #play() {
    if (this.atEnd) this.#slider.value = "0";
    else this.#slider.stepUp();
    this.#changed(this.moment?.cascade ?? []);
    element("replay-play").textContent = "Pause";
    this.#timer = setTimeout(() => this.#play(), STEP_MS);
    if (this.atEnd) this.#pause();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    element("replay-play").textContent = "Play";
  }

  /** @param {number} steps */
  #stepByHand(steps) {
    this.#pause();
    if (steps) this.#slider.stepUp(steps);
    this.#changed(steps > 0 ? (this.moment?.cascade ?? []) : []);
  }
}
