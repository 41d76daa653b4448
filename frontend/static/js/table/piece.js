/** @import { Spot } from "./layout.js" */
import { afterPaint } from "../dom.js";

const FLYING_LAYER = 100;
const HELD_LAYER = 200;

/**
 * A card's element, which stays for the whole game. A new transform needs no painting, so a glide
 * sets out at once, and all else about the card follows a frame later.
 */
export class Piece {
  /** @type {Spot | undefined} Where it belongs, even while it is held or on its way. */
  spot;
  /** @type {"resting" | "waiting" | "flying" | "held"} */
  #state = "resting";
  #timer = 0;
  #dressSoon = afterPaint(() => this.#state !== "waiting" && this.#dress());

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Spot} spot */
  put(spot) {
    this.spot = spot;
    if (this.#state === "held") return;
    this.#become("resting");
    this.#translate(0, 0);
    this.#dress();
  }

  /**
   * @param {Spot} spot
   * @param {number} delayMs
   * @param {number} glideMs
   */
  send(spot, delayMs, glideMs) {
    const was = this.spot;
    const stays = was?.slot === spot.slot;
    if (stays && was.y === spot.y && was.covered === spot.covered && was.index === spot.index)
      return;
    if (!was || glideMs === 0) return this.put(spot);
    this.spot = spot;
    if (this.#state === "held" || (stays && this.#state === "waiting")) return;
    if (stays) this.#glide();
    else if (delayMs === 0) this.#fly(glideMs);
    else this.#become("waiting", delayMs, () => this.#fly(glideMs));
  }

  /**
   * Hold it off its spot, under a finger.
   * @param {number} dx
   * @param {number} dy
   */
  hold(dx, dy) {
    this.#translate(dx, dy);
    if (this.#state === "held") return;
    this.#become("held");
    this.element.style.transition = "none";
    this.#dress();
  }

  /** @param {number} glideMs */
  release(glideMs) {
    if (this.#state !== "held" || !this.spot) return;
    this.#become("resting");
    this.element.style.transition = "";
    if (glideMs) this.#fly(glideMs);
    else this.put(this.spot);
  }

  /** @param {number} glideMs */
  #fly(glideMs) {
    this.#become("flying", glideMs, () => this.spot && this.put(this.spot));
    this.#glide();
  }

  #glide() {
    this.#translate(0, 0);
    this.#dressSoon();
  }

  /**
   * @param {"resting" | "waiting" | "flying" | "held"} state
   * @param {number} forMs
   * @param {() => void} [then]
   */
  #become(state, forMs = 0, then) {
    this.#state = state;
    clearTimeout(this.#timer);
    if (then) this.#timer = setTimeout(then, forMs);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #translate(dx, dy) {
    const { x = 0, y = 0 } = this.spot ?? {};
    this.element.style.transform = `translate(${x + dx}px, ${y + dy}px)`;
  }

  #dress() {
    if (!this.spot) return;
    const [{ style, classList }, state] = [this.element, this.#state];
    const lift = state === "held" ? HELD_LAYER : state === "flying" ? FLYING_LAYER : 0;
    style.zIndex = String(this.spot.z + lift);
    style.fontSize = `${this.spot.index}px`;
    classList.toggle("covered", this.spot.covered);
    classList.toggle("flying", state === "flying");
    classList.toggle("held", state === "held");
  }
}
