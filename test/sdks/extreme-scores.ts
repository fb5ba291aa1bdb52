/** The limits of a score, and the first that a float32 rounds. Each list is in board order. */
export const EXTREME_SCORES = [
  { decimals: 0, scores: [2 ** 53 - 1, 2 ** 53 - 2, 16777217, 0, -(2 ** 53 - 1)] },
  { decimals: 3, scores: [999999999999.999, 123456789012.345, 0.001, -999999999999.999] },
  { decimals: 6, scores: [999999999.999999, 0.300001, 0.000001, -123456789.012345] },
];
