/**
 * A running time as `1:02`, with hours where there are any.
 * @param {number} ms
 */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const leading = hours ? `${hours}:${twoDigits(minutes)}` : minutes;
  return `${leading}:${twoDigits(seconds % 60)}`;
}

/**
 * A final time, to the tenth.
 * @param {number} ms
 */
export const finalTime = (ms) => `${clock(ms)}.${Math.floor(ms / 100) % 10}`;

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");
