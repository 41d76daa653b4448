/** @import { Spot } from "./layout.js" */
import { afterPaint } from "../dom.js";

const FLYING_LAYER = 100;
const HELD_LAYER = 200;
const LIFTED = " scale(1.08)";

/**
 * A card's element, which is reused for the whole game. Changing a transform needs no repaint, so a
 * glide starts at once, and the card's other styles are updated a frame later.
 */
export class Sprite {
  /** @type {Spot | undefined} Where the card belongs, even while it is dragged or moving. */
  spot;
  /** @type {"resting" | "waiting" | "flying" | "held"} */
  #state = "resting";
  #timer = 0;
  #restyleSoon = afterPaint(() => this.#state !== "waiting" && this.#restyle());

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Spot} spot */
  put(spot) {
    this.spot = spot;
    if (this.#state === "held") return;
    this.#setState("resting");
    this.#translate(0, 0);
    this.#restyle();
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
    else this.#setState("waiting", delayMs, () => this.#fly(glideMs));
  }

  /**
   * Offsets the card from its spot while it is dragged.
   * @param {number} dx
   * @param {number} dy
   */
  hold(dx, dy) {
    this.#translate(dx, dy, LIFTED);
    if (this.#state === "held") return;
    this.#setState("held");
    this.element.style.transition = "none";
    this.#restyle();
  }

  /** @param {number} glideMs */
  release(glideMs) {
    if (this.#state !== "held" || !this.spot) return;
    this.#setState("resting");
    this.element.style.transition = "";
    if (glideMs) this.#fly(glideMs);
    else this.put(this.spot);
  }

  /** @param {number} glideMs */
  #fly(glideMs) {
    this.#setState("flying", glideMs, () => this.spot && this.put(this.spot));
    this.#glide();
  }

  #glide() {
    this.#translate(0, 0);
    this.#restyleSoon();
  }

  /**
   * @param {"resting" | "waiting" | "flying" | "held"} state
   * @param {number} forMs
   * @param {() => void} [then]
   */
  #setState(state, forMs = 0, then) {
    this.#state = state;
    clearTimeout(this.#timer);
    if (then) this.#timer = setTimeout(then, forMs);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #translate(dx, dy, lift = "") {
    const { x = 0, y = 0 } = this.spot ?? {};
    this.element.style.transform = `translate(${x + dx}px, ${y + dy}px)${lift}`;
  }

  #restyle() {
    if (!this.spot) return;
    const [{ style, classList }, state] = [this.element, this.#state];
    const lift = state === "held" ? HELD_LAYER : state === "flying" ? FLYING_LAYER : 0;
    style.zIndex = String(this.spot.z + lift);
    style.fontSize = `${this.spot.index}px`;
    classList.toggle("covered", this.spot.covered);
    classList.toggle("peeping", this.spot.peeping);
    classList.toggle("buried", this.spot.buried);
    classList.toggle("flying", state === "flying");
    classList.toggle("held", state === "held");
  }
}
