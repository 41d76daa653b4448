/** @import { Progress } from "../net/frames.js" */
/** @import { Replay } from "../replay/replay.js" */
import { element, embedded, make, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { timeLeftText } from "../race/time-left.js";
import { endingText } from "../table/endings.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { refreshLive } from "../widgets/live-refresh.js";

/** The result of an ended game. It shows only what the server has confirmed. */
export class ResultPanel {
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
  async show(progress) {
    const { id, status } = progress;
    if (this.#ended) return;
    this.#ended = true;
    element("game").classList.add("ended");
    setText("ending-title", status === "won" ? gettext("Solved!") : endingText(progress));
    // Do not interrupt a spectator who is looking at earlier moves.
    this.#open = this.#replay.atEnd;
    this.draw();
    // In a moderator's frame, this would take the focus from the reason that they are typing.
    if (this.#open && window === top) element("ending-title").focus({ preventScroll: true });
    // The server knows nothing of an offline practice game.
    if (element("game").classList.contains("local")) return;

    await load("ending-body", `/games/${id}/result`);
    connectCopyButton(element("share-copy"), () => element("share-text").textContent ?? "");
    const beat = document.getElementById("beat-copy");
    if (beat) connectCopyButton(beat, () => beat.getAttribute("value") ?? "");
    this.#readPlacing();
    refreshLive(() => this.#readPlacing());
    if (document.getElementById("next-daily")) countDownToNextDaily(element("next-daily"));
    if (document.getElementById("verdict")) load("verdict", `/games/${id}/verdict`);
  }

  draw() {
    // The panel can cover the table, so it closes when the replay leaves the last move.
    if (this.#wasAtEnd && !this.#replay.atEnd) this.#open = false;
    this.#wasAtEnd = this.#replay.atEnd;
    element("ending").hidden = element("ending-open").hidden = !this.#ended;
    element("ending").classList.toggle("closed", !this.#open);
  }

  #readPlacing() {
    this.#replay.compare(embedded("rival"));
    setText("share-text", embedded("share"));
  }

  /** @param {boolean} open */
  #toggle(open) {
    this.#open = open;
    this.draw();
    element(open ? "ending-title" : "replay-play").focus();
  }
}

/** @param {HTMLElement} line */
function countDownToNextDaily(line) {
  // Unlike `performance.now`, this goes on counting while a phone is asleep.
  const dealtAt = Date.now() + Number(line.dataset.leftMs);
  const timer = setInterval(tick, 1000);
  tick();

  function tick() {
    const leftMs = dealtAt - Date.now();
    if (leftMs > 0) {
      const time = timeLeftText(leftMs);
      line.textContent = interpolate(gettext("Tomorrow’s deal comes in %(time)s"), { time });
    } else {
      clearInterval(timer);
      const link = make("a", { class: "link", href: "/daily" }, gettext("A new daily is ready"));
      line.replaceChildren(link);
    }
  }
}

/**
 * @param {string} id
 * @param {string} url Must return the site's own, trusted HTML.
 */
async function load(id, url) {
  element(id).innerHTML = await fetchWithRetry(url);
}
