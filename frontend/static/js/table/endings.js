/** @import { Status, StoppedBecause } from "../rules/game.js" */
import { gettext } from "../i18n.js";

const ENDINGS = {
  playing: "",
  won: gettext("Solved"),
  resigned: gettext("Resigned"),
  expired: gettext("Time ran out"),
  cancelled: gettext("Event cancelled"),
  removed: gettext("Removed from the event"),
  left_club: gettext("No longer in the club"),
  decided: gettext("Already decided"),
  called_off: gettext("Called off"),
};

/**
 * How a game ended, in a few words.
 * @param {{ status: Status, stopped_because?: StoppedBecause }} game
 */
export const endingText = ({ status, stopped_because }) => ENDINGS[stopped_because ?? status];
