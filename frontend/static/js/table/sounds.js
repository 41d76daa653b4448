/** @import { Step } from "../rules/game.js" */

import { rankOf } from "../rules/cards.js";
import { HOME } from "../rules/variants.js";

const MIDDLE_C_HZ = 261.63;
const FANFARE = [12, 16, 19, 24];
const MAX_CHIMES = 13;
const CHIME_GAP_S = 0.07;

/** Short synthesized tones, so that there are no audio files to load. */
export class Sounds {
  on = false;
  /** @type {AudioContext | undefined} */
  #audio;

  /** @param {Step[]} steps */
  play(steps) {
    const { fact, game } = steps.at(-1) ?? {};
    if (fact?.type === "undone" || fact?.type === "restarted") this.#tone(-8, 0, 0.06);
    if (fact?.type !== "moved") return;
    if (fact.to !== HOME) this.#tone(-3, 0, 0.05);
    const home = [...(fact.to === HOME ? [fact.card] : []), ...fact.auto].slice(0, MAX_CHIMES);
    for (const [at, card] of home.entries()) this.#tone(11 + rankOf(card), at * CHIME_GAP_S, 0.14);
    if (game?.status !== "won") return;
    for (const [at, note] of FANFARE.entries()) {
      this.#tone(note, home.length * CHIME_GAP_S + 0.15 * (at + 1), 0.5);
    }
  }

  refuse() {
    this.#tone(-15, 0, 0.16);
  }

  /**
   * @param {number} semitones Above middle C.
   * @param {number} delayS
   * @param {number} lengthS
   */
  #tone(semitones, delayS, lengthS) {
    // Before the first user gesture, browsers queue the tones and later play them all at once.
    if (!this.on || navigator.userActivation?.hasBeenActive === false) return;
    this.#audio ??= new AudioContext();
    const audio = this.#audio;
    // iOS leaves it "interrupted" after a screen lock or a call, until it is told to resume.
    if (audio.state !== "running") audio.resume().catch(() => {});
    const start = audio.currentTime + delayS;
    const frequency = MIDDLE_C_HZ * 2 ** (semitones / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + lengthS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lengthS);
  }
}
