/** @import { Progress } from "../../net/frames.js" */
/** @import { Replay } from "../replay/replay.js" */
import { element, embedded, write } from "../../dom.js";
import { fetchPatiently } from "../../net/fetching.js";
import { follow } from "../follow.js";
import { connectCopy } from "../sharing.js";

const TITLES = { playing: "", won: "Solved!", resigned: "Resigned", expired: "Time ran out" };

/** The panel of an ended game. It shows only what the server has confirmed. */
export class Ending {
  #ended = false;
  #open = true;
  #wasAtEnd = true;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    element("ending-close").addEventListener("click", () => this.#toggle(false));
    element("ending-open").addEventListener("click", () => this.#toggle(true));
  }

  /** @param {Progress} progress */
  async show({ id, status }) {
    if (this.#ended) return;
    this.#ended = true;
    element("game").classList.add("ended");
    write("ending-title", TITLES[status]);
    // A spectator who has stepped back is left in peace.
    this.#open = this.#replay.atEnd;
    this.draw();
    if (this.#open) element("ending-title").focus({ preventScroll: true });

    await load("ending-body", `/games/${id}/ending`);
    connectCopy(element("share-copy"), () => element("share-text").textContent ?? "");
    this.#compare();
    follow(() => this.#compare());
    if (document.getElementById("verdict")) load("verdict", `/games/${id}/verdict`);
  }

  draw() {
    // Where it lies over the table, it makes way for the replay.
    if (this.#wasAtEnd && !this.#replay.atEnd) this.#open = false;
    this.#wasAtEnd = this.#replay.atEnd;
    element("ending").hidden = element("ending-open").hidden = !this.#ended;
    element("ending").classList.toggle("closed", !this.#open);
  }

  #compare() {
    this.#replay.compare(embedded("rival"));
  }

  /** @param {boolean} open */
  #toggle(open) {
    this.#open = open;
    this.draw();
    element(open ? "ending-title" : "replay-play").focus();
  }
}

/**
 * @param {string} id
 * @param {string} url Of the site's own HTML.
 */
async function load(id, url) {
  element(id).innerHTML = await fetchPatiently(url);
}
