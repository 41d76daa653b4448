/**
 * A time as `1:02`, or as `1:01:02` from one hour on.
 * @param {number} ms
 */
export function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const leading = hours ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${leading}:${twoDigits(seconds % 60)}`;
}

/**
 * A final time, with tenths of a second.
 * @param {number} ms
 */
export const formatFinalTime = (ms) => `${formatTime(ms)}.${Math.floor(ms / 100) % 10}`;

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");
