/** @import { GameLink } from "../../net/game-link.js" */
/** @import { Replay } from "../replay/replay.js" */
import { element, typedElement, write } from "../../dom.js";
import { score } from "../../rules/game.js";
import { runLimit } from "../../rules/moves.js";
import { clock } from "../clock.js";

const TICK_MS = 200;
const LONGEST_RUN = 13;
const CONNECTION_WORDS = {
  connecting: "Connecting",
  online: "Connected",
  slow: "Saving",
  offline: "Offline",
  signed_out: "Signed out",
};

/** What is always in view: the title, the figures and the state of the connection. */
export class Status {
  #link;
  #replay;
  #title;

  /**
   * @param {GameLink} link
   * @param {Replay} replay
   * @param {string} title
   */
  constructor(link, replay, title) {
    this.#link = link;
    this.#replay = replay;
    this.#title = title;
    setInterval(() => this.#tick(), TICK_MS);
  }

  draw() {
    const { progress, deal, hinted, watching, connection } = this.#link;
    const game = this.#replay.moment?.game ?? this.#link.game;
    write("title", deal === null ? this.#title : `${this.#title} #${deal}`);
    element("hinted").hidden = !hinted;
    element("watching").hidden = watching === 0;
    write("watching", `${watching} watching`);
    element("replay-live").hidden = progress.status !== "playing" || this.#replay.atEnd;
    element("offline").hidden = connection !== "offline" || progress.status !== "playing";
    write("moves", game ? game.position.moves : progress.moves);
    write("score", game ? score(game, this.#link.clock.elapsedMs) : progress.score);
    write("room", game ? Math.min(runLimit(game.position.board), LONGEST_RUN) : "—");
    if (document.getElementById("sealed")) this.#drawSeal();
    this.#tick();
  }

  #drawSeal() {
    const { cards_home, status } = this.#link.progress;
    element("sealed").hidden = this.#link.game !== null;
    typedElement("sealed-progress", HTMLProgressElement).value = cards_home;
    write("sealed-home", `${cards_home} of 52 cards home · ${status}`);
  }

  #tick() {
    const { connection, slow } = this.#link;
    write("time", clock(this.#replay.atEnd ? this.#link.clock.elapsedMs : this.#replay.clockMs));
    const state = connection === "online" && slow ? "slow" : connection;
    const sign = element("connection");
    if (sign.dataset.state === state) return;
    Object.assign(sign.dataset, { state });
    sign.title = CONNECTION_WORDS[state];
    write("connection-words", CONNECTION_WORDS[state]);
  }
}
