// The deck's artwork, as SVG paths. Suits are drawn because phones show the suit characters as
// emoji, in their own size and colour.

/** In a box of 100 × 100, in the order of `SUITS`. */
export const SUIT_PATHS = [
  "M50 4a21 21 0 0 0-18 32A22 22 0 1 0 45 68c0 12-4 21-12 28h34c-8-7-12-16-12-28a22 22 0 1 0 13-32A21 21 0 0 0 50 4z",
  "M50 2Q66 29 89 50 66 71 50 98 34 71 11 50 34 29 50 2z",
  "M50 95C38 76 5 56 5 31 5 17 15 8 28 8c10 0 18 6 22 16C54 14 62 8 72 8c13 0 23 9 23 23 0 25-33 45-45 64z",
  "M50 3C38 22 7 38 7 59c0 12 9 20 20 20 8 0 14-4 19-10-1 11-5 20-13 27h34c-8-7-12-16-13-27 5 6 11 10 19 10 11 0 20-8 20-20C93 38 62 22 50 3z",
];

/** In the upper half of a box of 100 × 140. */
export const CROWN_PATH = "M29 62 23 30l16 13 11-18 11 18 16-13-6 32z";

// Everything below is drawn in the 100 × 90 box under a card's rank.

/** @param {number[]} rows */
const sides = (...rows) => rows.flatMap((y) => [25, 75].map((x) => ({ x, y })));
/** @param {number[]} rows */
const middle = (...rows) => rows.map((y) => ({ x: 50, y }));

/** The centres of the pips, from the two to the ten. */
export const PIPS = [
  middle(22, 66),
  middle(16, 44, 72),
  sides(20, 68),
  [...sides(16, 72), ...middle(44)],
  sides(16, 44, 72),
  [...sides(16, 44, 72), ...middle(30)],
  [...sides(16, 44, 72), ...middle(30, 58)],
  [...sides(11, 33, 55, 77), ...middle(44)],
  [...sides(11, 33, 55, 77), ...middle(22, 66)],
];

const BUST = [
  ["backdrop", "M13 1h74a5 5 0 0 1 5 5v73a5 5 0 0 1-5 5H13a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5z"],
  ["ink", "M17 84c0-17 13-26 33-26s33 9 33 26z"],
  ["gold", "M30 62l6 22h-5l-6-19zM70 62l-6 22h5l6-19z"],
];
const FACE = [
  ["skin", "M38 32h24v11a12 14 0 0 1-24 0z"],
  ["ink", "M45 39a1.6 1.6 0 1 0 .1 0zM55 39a1.6 1.6 0 1 0 .1 0z"],
];

/** The jack, queen and king: a paint and a path for each layer, from the back. */
export const COURTS = [
  [
    ...BUST,
    ["gold", "M36 31h28c3 7 4 14 2 21H34c-2-7-1-14 2-21z"],
    ...FACE,
    ["gold", "M57 21C59 10 69 5 83 6c-3 11-12 17-26 15z"],
    ["ink", "M31 35c-3-11 7-18 21-18 13 0 21 7 16 16-11-3-25-2-37 2zM46 48q4 4 8 0-4 2-8 0z"],
  ],
  [
    ...BUST,
    ["ink", "M50 23c-15 0-20 12-19 22 0 7-2 11-6 15h50c-4-4-6-8-6-15 1-10-4-22-19-22z"],
    ...FACE,
    ["gold", "M37 33l-4-17 11 6 6-14 6 14 11-6-4 17q-13-5-26 0z"],
    ["ink", "M46 49q4-2 8 0-4 4-8 0z"],
  ],
  [
    ...BUST,
    ...FACE,
    ["ink", "M37 40c2 8 6 7 13 5 7 2 11 3 13-5 2 13-4 21-13 23-9-2-15-10-13-23z"],
    ["skin", "M45 50q5-2 10 0-5 3-10 0z"],
    ["gold", "M35 33 30 9l12 10 8-14 8 14 12-10-5 24z"],
  ],
];
