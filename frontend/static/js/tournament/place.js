/** @import { InitialState, PlaceFrame } from "../net/frames.js" */
/** @import { GameLink } from "../net/game-link.js" */

import { element, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { isFinal, Socket } from "../net/socket.js";
import { timeLeftText } from "../race/time-left.js";

/**
 * @param {GameLink} link
 * @param {InitialState} initial
 */
export const accompany = (link, { tournament }) => tournament && new Place(link, tournament);

/** The player's place in their tournament and the time that their game has left. */
class Place {
  /** @type {PlaceFrame | undefined} */
  #latest;
  #link;
  #tournament;

  /**
   * @param {GameLink} link
   * @param {NonNullable<InitialState["tournament"]>} tournament
   */
  constructor(link, tournament) {
    this.#link = link;
    this.#tournament = tournament;
    new Socket(`tournaments/${tournament.id}/place`, (frame) => {
      if (frame.type === "place") this.#latest = frame;
      if (frame.type === "refused" && isFinal(frame)) {
        this.#latest = undefined;
        setText("lanes-title", gettext("The standings are no longer available."));
      }
      this.draw();
    });
    setInterval(() => this.draw(), 500);
  }

  draw() {
    if (this.#link.progress.stopped_because) {
      element("lanes-box").hidden = true;
      return;
    }
    if (!this.#latest) return;
    const { rank, total, closes_at } = this.#latest;
    const place =
      rank === null ? "" : interpolate(gettext("You are %(rank)s of %(total)s"), { rank, total });
    const { started_at, time_limit_s } = this.#tournament;
    const untilCloseMs = Date.parse(closes_at) - Date.parse(started_at);
    // An outage may have put the game's deadline beyond its time limit.
    const limitMs = Math.max((time_limit_s ?? Infinity) * 1000, this.#link.deadlineMs);
    const allowedMs = Math.min(untilCloseMs, limitMs);
    const time = timeLeftText(Math.max(0, allowedMs - this.#link.clock.elapsedMs));
    const left = interpolate(gettext("%(time)s left"), { time });
    setText("lanes-title", place ? `${place} · ${left}` : left);
    if (document.getElementById("tournament-place")) setText("tournament-place", place);
  }
}
