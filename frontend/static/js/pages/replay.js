/** @import { GameEvent } from "../net/frames.js" */
/** @import { Game } from "../rules/game.js" */
import { apply, newGame } from "../rules/game.js";
import { element, typedElement } from "./dom.js";

/** Stepping through an ended game. */
export class Replay {
  /** @type {{ game: Game, atMs: number }[]} */
  #moments = [];
  #slider = typedElement("replay-position", HTMLInputElement);

  /** @param {() => void} changed */
  constructor(changed) {
    this.#slider.addEventListener("input", changed);
    for (const [id, steps] of Object.entries({ "replay-back": -1, "replay-forward": 1 })) {
      element(id).addEventListener("click", () => {
        this.#slider.stepUp(steps);
        changed();
      });
    }
  }

  /** Where the slider stands, unless that is the end. */
  get moment() {
    return this.#moments.slice(0, -1)[this.#slider.valueAsNumber];
  }

  /**
   * @param {Game} ended
   * @param {GameEvent[]} events
   */
  offer(ended, events) {
    if (this.#moments.length > 0) return;
    let game = newGame(ended.dealt.board, ended.autoplay);
    this.#moments.push({ game, atMs: 0 });
    for (const event of events) {
      game = apply(game, event);
      this.#moments.push({ game, atMs: event.at_ms });
    }
    this.#slider.max = String(events.length);
    this.#slider.valueAsNumber = events.length;
    element("replay").hidden = false;
  }
}
