/** @import { Spot } from "./layout.js" */

const FLYING_LAYER = 100;
const HELD_LAYER = 200;

/** A card's element, which stays for the whole game and moves by transform. */
export class Piece {
  /** @type {Spot | undefined} Where it belongs, even while it is held or on its way. */
  spot;
  #held = false;
  #flying = false;
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Spot} spot */
  put(spot) {
    this.spot = spot;
    clearTimeout(this.#timer);
    this.#setFlying(false);
  }

  /**
   * @param {Spot} spot
   * @param {number} delayMs
   * @param {number} glideMs
   */
  send(spot, delayMs, glideMs) {
    const was = this.spot;
    if (!was || glideMs === 0) return this.put(spot);
    this.spot = spot;
    if (was.slot === spot.slot) {
      const shifts = was.y !== spot.y || was.covered !== spot.covered || was.index !== spot.index;
      // One that waits for its turn to fly home must not be drawn there early.
      if (shifts && (this.#flying || !this.#timer)) this.#draw();
      return;
    }
    clearTimeout(this.#timer);
    if (delayMs === 0) this.#fly(glideMs);
    else this.#timer = setTimeout(() => this.#fly(glideMs), delayMs);
  }

  /**
   * Hold it off its spot, under a finger.
   * @param {number} dx
   * @param {number} dy
   */
  hold(dx, dy) {
    this.#held = true;
    this.element.classList.add("held");
    if (this.spot) this.#place(this.spot.x + dx, this.spot.y + dy, this.spot.z + HELD_LAYER);
  }

  /** @param {number} glideMs */
  release(glideMs) {
    if (!this.#held) return;
    this.#held = false;
    this.element.classList.remove("held");
    clearTimeout(this.#timer);
    if (glideMs) this.#fly(glideMs);
    else this.#setFlying(false);
  }

  /** @param {number} glideMs */
  #fly(glideMs) {
    this.#setFlying(true);
    this.#timer = setTimeout(() => this.#setFlying(false), glideMs);
  }

  /** @param {boolean} flying */
  #setFlying(flying) {
    this.#flying = flying;
    this.#timer = 0;
    this.element.classList.toggle("flying", flying);
    this.#draw();
  }

  #draw() {
    if (!this.spot || this.#held) return;
    const { x, y, z, index, covered } = this.spot;
    this.#place(x, y, z + (this.#flying ? FLYING_LAYER : 0));
    this.element.style.fontSize = `${index}px`;
    this.element.classList.toggle("covered", covered);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  #place(x, y, z) {
    this.element.style.transform = `translate(${x}px, ${y}px)`;
    this.element.style.zIndex = String(z);
  }
}
