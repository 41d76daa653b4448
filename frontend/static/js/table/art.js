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
