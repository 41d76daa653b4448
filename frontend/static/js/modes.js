import { embedded } from "./dom.js";

/**
 * What the server's `Mode` and `Presentation` say of one kind of game.
 * @typedef {object} Mode
 * @property {string} name
 * @property {boolean} ghosts
 * @property {boolean} pause
 * @property {string} sealedNote
 * @property {string | null} sharedDealPage Where to play, if all its games are on one deal.
 */

/** @type {Record<string, Mode>} */
const MODES = embedded("modes");

/** @param {{ kind: string }} game */
export const modeOf = ({ kind }) => /** @type {Mode} */ (MODES[kind]);

/**
 * A game that is played in the browser alone has no mode.
 * @param {{ kind: string }} game
 */
export const hasGhosts = ({ kind }) => MODES[kind]?.ghosts === true;

/**
 * A game that is played in the browser alone is practice too.
 * @param {{ kind: string }} game
 */
export const hasPause = ({ kind }) => MODES[kind]?.pause ?? true;
