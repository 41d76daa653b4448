// A frame has only the leaders. The other entries of the standings come from the API.

/** @import { Standing } from "../net/frames.js" */

export const MAX_ROWS = 1000;

/**
 * Rejects if the server does not give them.
 * @param {string} tournamentId
 * @param {number} limit At most `MAX_ROWS`.
 * @returns {Promise<Standing[]>}
 */
export async function fetchEntries(tournamentId, limit, offset = 0) {
  const url = `/api/v1/tournaments/${tournamentId}/standings?limit=${limit}&offset=${offset}`;
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`The standings were refused with status ${answer.status}`);
  return (await answer.json()).entries;
}

/**
 * @param {string} tournamentId
 * @param {number} total
 */
export async function fetchAllEntries(tournamentId, total) {
  const entries = [];
  for (let offset = 0; offset < total; offset += MAX_ROWS) {
    entries.push(...(await fetchEntries(tournamentId, MAX_ROWS, offset)));
  }
  return entries;
}
