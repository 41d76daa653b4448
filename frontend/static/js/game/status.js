/** @import { InitialState } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */
/** @import { Replay } from "../replay/replay.js" */
import { element, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { score } from "../rules/game.js";
import { runLimit } from "../rules/moves.js";
import { endingText } from "../table/endings.js";
import { cardsHomeText, watchingText } from "../widgets/rows.js";
import { formatTime } from "../widgets/time-format.js";

const TICK_MS = 200;
const LONGEST_RUN = 13;
const STATUS_LABELS = {
  playing: gettext("playing"),
  won: gettext("won"),
  resigned: gettext("resigned"),
  expired: gettext("expired"),
};
const CONNECTION_LABELS = {
  connecting: gettext("Connecting"),
  online: gettext("Connected"),
  slow: gettext("Saving"),
  offline: gettext("Offline"),
  signed_out: gettext("Signed out"),
  closed: gettext("Disconnected"),
};

/** The status bar: the title, the stats and the state of the connection. */
export class Status {
  #link;
  #replay;
  #title;
  #rankedBy;

  /**
   * @param {GameLink} link
   * @param {Replay} replay
   * @param {InitialState} initialState
   */
  constructor(link, replay, { title, ranked_by = "time" }) {
    this.#rankedBy = ranked_by;
    this.#link = link;
    this.#replay = replay;
    this.#title = title;
    setInterval(() => this.#tick(), TICK_MS);
  }

  draw() {
    const { progress, deal, hinted, watching, connection } = this.#link;
    const game = this.#replay.moment?.game ?? this.#link.game;
    setText("title", deal === null ? this.#title : `${this.#title} #${deal}`);
    element("hinted").hidden = !hinted;
    element("watching").hidden = watching === 0;
    element("watching").dataset.count = String(watching);
    setText("watching-words", watchingText(watching));
    element("replay-live").hidden = progress.status !== "playing" || this.#replay.atEnd;
    element("offline").hidden = connection !== "offline" || progress.status !== "playing";
    element("closed").hidden = connection !== "closed";
    setText("closed", `${this.#link.closedBecause}.`);
    setText("moves", game ? game.position.moves : progress.moves);
    const points = game ? score(game, this.#link.clock.elapsedMs) : progress.score;
    setText("score", points);
    const lead = this.#link.wasPaused ? "moves" : this.#rankedBy;
    if (element("figures").dataset.lead !== lead) element("figures").dataset.lead = lead;
    if (element("game").dataset.role === "player") {
      setText("menu-score", points);
      setText("room", game ? Math.min(runLimit(game.position.board), LONGEST_RUN) : "—");
    }
    if (document.getElementById("sealed")) this.#drawSeal();
    this.#tick();
  }

  #drawSeal() {
    const { progress } = this.#link;
    const { cards_home, status, stopped_because } = progress;
    element("sealed").hidden = this.#link.game !== null;
    typedElement("sealed-progress", HTMLProgressElement).value = cards_home;
    const state = stopped_because ? endingText(progress) : STATUS_LABELS[status];
    setText("sealed-home", `${cardsHomeText(cards_home)} · ${state}`);
  }

  #tick() {
    const { connection, slow } = this.#link;
    setText(
      "time",
      formatTime(this.#replay.atEnd ? this.#link.clock.elapsedMs : this.#replay.clockMs),
    );
    const state = connection === "online" && slow ? "slow" : connection;
    const indicator = element("connection");
    if (indicator.dataset.state === state) return;
    Object.assign(indicator.dataset, { state });
    indicator.title = CONNECTION_LABELS[state];
    setText("connection-words", CONNECTION_LABELS[state]);
  }
}
