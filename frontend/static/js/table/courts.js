// The jack, queen and king, in the 100 × 90 box under a card's rank. Their robes take the suit's
// colour, so that a court card is as plainly red or black as any other.

const [GOLD, IVORY, SKIN, BLUE, LINE] = ["#e9b53c", "#fffdf4", "#fbe3c6", "#2f5597", "#23202e"];

/**
 * An outlined shape. Without a fill, it has the suit's colour.
 * @type {(d: string, fill?: string) => string}
 */
const shape = (d, fill) => `<path d="${d}"${fill ? ` fill="${fill}"` : ""}/>`;
/** @type {(d: string, colour?: string, width?: number, more?: string) => string} */
const line = (d, colour = LINE, width = 0.6, more = "") =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" ${more}/>`;
/** @type {(d: string, colour: string, size: number, gap: number) => string} */
const beads = (d, colour, size, gap) => line(d, colour, size, `stroke-dasharray="0 ${gap}"`);
/** @type {(d: string, colour: string, width: number) => string} */
const band = (d, colour, width) => line(d, LINE, width + 1.1) + line(d, colour, width);
/** @param {string[]} left */
const mirrored = (...left) =>
  `${left.join("")}<g transform="matrix(-1 0 0 1 100 0)">${left.join("")}</g>`;

const FRAME = "M8 1h84v85H8z";
const BACKDROP = [
  `<path d="${FRAME}" fill="#f8edcd" stroke="none"/>`,
  line(
    "M50 34m-27 0a27 27 0 1 1 54 0 27 27 0 1 1-54 0",
    "#efd9a0",
    9,
    'stroke-dasharray="1.2 2.6" stroke-linecap="butt"',
  ),
];
const SLEEVE = [
  shape("M50 49h-9C24 52 11 60 9 86h41z"),
  line("M12 80c4-4 9-5 14-3M14 71c4-3 9-4 14-1M19 62c3-2 7-2 11 1", GOLD, 1.1),
  beads("M14 83c3-3 7-4 11-2M15 74.5c3-2 7-3 11-1M18 66c3-2 7-2 10 0", IVORY, 1.2, 3),
];
const NECK = shape("M45 40v10l5 6 6-6V39z", SKIN);
const FACE = [
  shape("M40 21c-1 6-1 11 1 16 2 5 5 8 8.5 8C55 45 60 39 60 32V21z", SKIN),
  line("M41 26.3q2.5-1.7 5 0M57 26.2q-4.5-2.2-8 .4L46 35l3 .7"),
  shape("M41.5 29q2.2-1.8 4.4 0-2.2 1.2-4.4 0zM50.7 29q2.7-2 5.4 0-2.7 1.3-5.4 0z", IVORY),
  beads("M43.1 28.7h10", LINE, 1.7, 9.5),
];
const LIPS =
  '<path d="M45.5 39.2q1.6-1.4 2.8-.5 1.4-.9 3.4.5-3.2 2.5-6.2 0z" fill="#b5332f" stroke="none"/>';
const HAND =
  shape("M15.5 65q4-2.5 8 0 1.5 4 0 8-4 2-8 0-1.5-4 0-8z", SKIN) + line("M15 67.5h5M15 70.5h5");

const JACK = [
  mirrored(
    ...SLEEVE,
    shape("M50 52l-13-2c-4 11-4 24-2 36h15z", GOLD),
    line("M37 58l13 6M36 64l14 6M36 70l14 6M36 76l14 6M36 82l8 4", BLUE, 1.6),
    band("M37 50c-4 11-4 24-2 36", IVORY, 2),
  ),
  shape("M39 21c-4 7-3 12-5 16 1 5 7 5 9 2h14c2 6 11 6 12-1-4-4-3-11-7-17z", "#b9772b"),
  line("M62 25c2 5 1 9 4 13-1 3-4 2-4 0M38 27c-1 4 0 7-2 10"),
  NECK,
  mirrored(shape("M50 53l-6-7-8 4 5 8z", IVORY)),
  ...FACE,
  LIPS,
  shape("M58 15C62 5 74 2 85 7c-4 0-4 2-2 4-4-1-6 1-5 3-7-3-12-1-17 4z", IVORY),
  line("M60 16C66 8 74 6 81 7"),
  shape("M38 21c-7-2-8-9 1-11 9-3 21-3 26 2 4 3 2 8-3 10z"),
  band("M39 21.5q11-3 22 .5", GOLD, 2.6),
  beads("M41 21q9-2.2 19 .7", BLUE, 1.4, 3.6),
  band("M19.5 24v61", GOLD, 1.6),
  shape(
    "M19.5 4l3 11-2 4v3l6-1-6 5v3h-2v-2c-2 0-4 1-5 4-3-4-3-10 0-14 1 3 3 4 5 4v-2l-2-4z",
    "#dde4ec",
  ),
  HAND,
];

const QUEEN = [
  shape("M39 18c-7 9-5 20-11 33l22 8 24-8c-7-13-4-24-12-33z", BLUE),
  beads("M36 27c-2 8-2 16-5 23M65 27c2 8 2 16 6 23", GOLD, 1.3, 3.4),
  shape("M40 20c-5 8-2 15-5 22-1 4 2 8 6 8h19c5 0 8-5 6-9-3-7 0-13-5-21z", GOLD),
  line("M62 26c2 7 0 11 2 17 0 3-2 5-4 4M38 30c0 5 0 9-1 13"),
  mirrored(...SLEEVE),
  shape("M45 40v7l-8 4c2 8 7 12 13 12s11-4 13-12l-7-4v-8z", SKIN),
  mirrored(
    shape("M50 63c-5 0-9-3-11-6l3 29h8z", IVORY),
    band("M35 52c4 9 6 21 6 34", GOLD, 3.4),
    beads("M35.5 53c4 9 5.5 21 5.5 32", BLUE, 1.6, 3.6),
    band("M38 53c2 6 6 10 12 10", GOLD, 1.6),
  ),
  beads("M44.5 49q6 7 12.5 0", LINE, 2.4, 2.4),
  beads("M44.5 49q6 7 12.5 0", IVORY, 1.6, 2.4),
  ...FACE,
  LIPS,
  shape("M39.5 26c0-3 0-5 1-6H61v13c-2-7-7-9-12-11-3 2-6 2-9.5 4z", GOLD),
  mirrored(
    shape("M50 19.5H39.5L35 9q5 5 7.5 4.5L43.5 7q2 5 4 5L50 4.5", GOLD),
    beads("M35 8.5h.1M43.5 6.5h.1M50 4h.1", LINE, 3.2, 9),
    beads("M35 8.5h.1M43.5 6.5h.1M50 4h.1", IVORY, 2.2, 9),
  ),
  band("M40 19h20.5", BLUE, 2),
  beads("M42 19h17", IVORY, 1.2, 2.7),
  band("M19.5 78V42", "#3f8a55", 1),
  shape("M19.5 52q-7 0-8-7 7 1 8 7zM19.5 49q6-1 7-6-6 0-7 6z", "#3f8a55"),
  beads("M19.5 30.5a4.5 4.5 0 1 1-.1 0", LINE, 6.2, 5.7),
  beads("M19.5 30.5a4.5 4.5 0 1 1-.1 0", "#d9534a", 5.1, 5.7),
  shape("M19.5 32.5a2.5 2.5 0 1 1-.1 0z", GOLD),
  HAND,
];

const KING = [
  mirrored(
    ...SLEEVE,
    shape("M50 48H38l2 38h10z", GOLD),
    band("M37 49c-5 9-3 24 0 37", IVORY, 7),
    line("M36 52c-4 9-2 22 1 33", LINE, 1.4, 'stroke-dasharray="1.6 5"'),
  ),
  band("M40 57q10 13 20 0", BLUE, 2),
  beads("M40 57q10 13 20 0", GOLD, 1.3, 2.6),
  shape("M39 20c-4 8-2 14-6 20 0 6 7 7 9 3h16c3 6 12 5 11-3-4-6-2-12-7-20z", "#e4e2e0"),
  line("M62 24c3 6 1 11 4 16 0 4-5 3-4 0M38 27c-1 5 0 9-2 13 0 2 2 3 3 1"),
  ...FACE,
  shape("M40 34c-1 9 2 17 8.5 23C56 53 62 44 60 31c-2 5-4 7-7 7h-9q-3-1-4-4z", "#e4e2e0"),
  line("M43 44q1 5 4 8M48.5 45v8M54 44q-1 5-3.5 8M57.5 40q0 4-2 7"),
  LIPS,
  shape("M48 36.5c-3 0-5 3-8 2.5 2 3 6 1 8-.8 3 2 7 4 10 .5-4 .8-6-2.2-10-2.2z", IVORY),
  shape("M39 16c0-12 22-12 22 0z"),
  mirrored(
    shape("M50 21H39L33.5 6l7 7 2-6 3.5 6L50 3.5", GOLD),
    beads("M33.5 5.5h.1M42.5 6.5h.1M50 3.7h.1", GOLD, 2.8, 9),
  ),
  band("M39.5 20.5h21.5", GOLD, 3),
  beads("M42 20.5h17", BLUE, 1.8, 4.1),
  shape("M19.5 5l3 7v48h-6V12z", "#dde4ec"),
  line("M19.5 12v46"),
  band("M19.5 62v15", BLUE, 2),
  band("M12 59q7.5 5 15 0M19.5 78v1", GOLD, 2.4),
  HAND,
];

/**
 * @param {number} index 0 for the jack.
 * @param {boolean} facesRight
 * @param {string} badge What it wears on its chest.
 */
export function court(index, facesRight, badge) {
  const figure = [...BACKDROP, ...([JACK, QUEEN, KING][index] ?? [])].join("");
  const pen = `stroke="${LINE}" stroke-width=".55" stroke-linecap="round" stroke-linejoin="round"`;
  const turn = facesRight ? 'transform="matrix(-1 0 0 1 100 0)"' : "";
  const medal = shape("M50 66.5a8 8 0 1 1-.1 0z", IVORY);
  const inFrame = `<svg x="8" y="1" width="84" height="85" viewBox="8 1 84 85"><g ${pen} ${turn}>${figure}${medal}</g></svg>`;
  return inFrame + badge + line(FRAME, "#b8923a", 0.9);
}
