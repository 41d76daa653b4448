import { embedded } from "./dom.js";

/**
 * A row of the server's mode table, `games/modes.py`, which explains each field.
 * @typedef {{ name: string, ghosts: boolean, inRaces: boolean, inTournaments: boolean,
 *   oneAttemptPerDay: boolean }} Mode
 */

/** @type {Record<string, Mode>} */
const MODES = embedded("modes");

/**
 * A page loaded before an upgrade can receive a game of a kind that it does not know.
 * @param {{ kind: string }} game
 * @returns {Mode}
 */
export const modeOf = ({ kind }) =>
  MODES[kind] ?? {
    name: kind,
    ghosts: false,
    inRaces: false,
    inTournaments: false,
    oneAttemptPerDay: false,
  };
