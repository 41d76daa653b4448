/** @import { ChangesFrame, Frame, Race } from "../net/frames.js" */
import { Socket } from "../net/socket.js";

/** @typedef {{ onFrame: (frame: Frame) => void, onDown?: () => void }} RaceListener */

/** @type {Map<string, RaceLink>} */
const links = new Map();

/**
 * The page's one link to this race. At the start it passes from the room to the table.
 * @param {string} raceId
 */
export function raceLink(raceId) {
  const link = links.get(raceId) ?? new RaceLink(raceId);
  links.set(raceId, link);
  return link;
}

/** A race's socket. It receives only what has changed, and gives its listener the whole race. */
class RaceLink {
  /** @type {Race | undefined} */
  #race;
  /** @type {RaceListener | undefined} */
  #listener;
  #socket;

  /** @param {string} raceId */
  constructor(raceId) {
    this.#socket = new Socket(
      `races/${raceId}?changes`,
      (frame) => this.#receive(frame),
      () => this.#listener?.onDown?.(),
    );
  }

  /** @param {RaceListener} listener Replaces the previous one, and gets the latest race at once. */
  listen(listener) {
    this.#listener = listener;
    if (this.#race) listener.onFrame({ type: "race", race: this.#race });
  }

  close() {
    this.#socket.close();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "race") this.#race = frame.race;
    else if (frame.type === "changes") this.#race &&= withChanges(this.#race, frame);
    else return this.#listener?.onFrame(frame);
    if (this.#race) this.#listener?.onFrame({ type: "race", race: this.#race });
  }
}

/**
 * @param {Race} before
 * @param {ChangesFrame} changes
 * @returns {Race}
 */
export function withChanges(before, changes) {
  /** @type {Race} */
  const race = merged(before, changes.race);
  race.racers = Array.from({ length: changes.size }, (_, index) => {
    const change = changes.racers[index] ?? {};
    return merged("player" in change ? {} : before.racers[index], change);
  });
  for (const [index, seq, moves, cards_home, score] of changes.counters) {
    const racer = race.racers[index];
    if (racer?.game) racer.game = { ...racer.game, seq, moves, cards_home, score };
  }
  for (const racer of race.racers) {
    if (!racer.game) continue;
    const playing = racer.game.status === "playing";
    const elapsed_ms = playing ? -(race.starts_in_ms ?? 0) : racer.game.elapsed_ms;
    racer.game = { ...racer.game, player: racer.player, elapsed_ms };
  }
  return race;
}

/**
 * @param {any} before
 * @param {any} change An object changes only the fields that it names. Anything else replaces.
 */
function merged(before, change) {
  if (change === null || typeof change !== "object") return change;
  const after = { ...before };
  for (const [name, value] of Object.entries(change)) after[name] = merged(after[name], value);
  return after;
}
