/** @import { Race, Racer } from "../net/frames.js" */
import { element, setText } from "../dom.js";

/**
 * Whether the viewer may enter a room. The server writes any reason against it into the page, since
 * the race's frames are the same for everyone. So the page is read again when that may have changed.
 */
export class Admission {
  /** @type {Race | undefined} */
  #race;
  #isRacer = false;
  #wasIn = false;
  #onChange;

  /** @param {(race: Race) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("focus", () => this.#race?.phase === "lobby" && this.#readAgain());
  }

  get admitted() {
    return !element("barred").textContent;
  }

  get mayJoin() {
    return this.admitted && !this.#isFull && element("room-page").dataset.played !== "true";
  }

  get #isFull() {
    const size = this.#race?.racers.length ?? 0;
    return !this.#isRacer && size >= Number(element("room-page").dataset.maxRacers);
  }

  /**
   * @param {Race} race
   * @param {Racer | undefined} ownRacer
   */
  update(race, ownRacer) {
    [this.#race, this.#isRacer] = [race, Boolean(ownRacer)];
    const isIn = this.#isRacer && ownRacer?.unplaced_because !== "left_club";
    if (this.#wasIn && !isIn) this.#readAgain();
    this.#wasIn = isIn;
    element("room-full").hidden = !this.#isFull || !["lobby", "countdown"].includes(race.phase);
  }

  async #readAgain() {
    const html = await fetch(location.href).then(
      (response) => response.text(),
      () => "",
    );
    const barred = new DOMParser().parseFromString(html, "text/html").getElementById("barred");
    if (!barred || !this.#race) return;
    setText("barred", barred.textContent ?? "");
    this.#onChange(this.#race);
  }
}
