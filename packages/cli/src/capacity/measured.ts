// What `npm run bench` measured. docs/performance.md has the figures and the machine.

/** One copy's rate. Each was measured with the stores and the load on the same two cores. */
export const PER_SECOND = {
  // From the `round` scenario.
  scoresInBatches: 19_000,
  scoresAlone: 5100,
  playersSettled: 30_000,
  topReads: 13_000,
  rankReads: 8300,
};

type ByteFigure =
  | "logPerScoreInBatches"
  | "logPerScoreAlone"
  | "logPerFold"
  | "ranksPerEntry"
  | "ledgerPerEntry"
  | "ledgerPerFold"
  | "warehousePerScore"
  | "warehousePerEntry"
  | "topReply"
  | "rankReply";

interface Sizes {
  idBytes: number;
  attributeBytes: number;
}

/**
 * From the `sizes` and `folds` scenarios: a fixed part, and what a byte of the id and of the attributes adds
 * to it. That counts how often each is stored, and how full a page is or how well it compresses.
 */
function bytesFor({ idBytes, attributeBytes }: Sizes): Record<ByteFigure, number> {
  const bytes = (fixed: number, perIdByte: number, perAttributeByte: number): number =>
    fixed + perIdByte * idBytes + perAttributeByte * attributeBytes;

  return {
    logPerScoreInBatches: bytes(27, 1, 1.3),
    logPerScoreAlone: bytes(224, 1, 1.3),
    logPerFold: bytes(26, 1, 1.3),
    ranksPerEntry: bytes(134, 2, 0),
    ledgerPerEntry: bytes(300, 4, 2.6),
    ledgerPerFold: bytes(140, 1.7, 1.6),
    warehousePerScore: bytes(8, 0.9, 0.1),
    warehousePerEntry: bytes(32, 1.8, 0.1),
    // With profiles, as sent with gzip.
    topReply: 3320,
    rankReply: 539,
  };
}

export type Measured = { perSecond: typeof PER_SECOND; bytes: Record<ByteFigure, number> };

export function measuredFor(sizes: Sizes): Measured {
  return { perSecond: PER_SECOND, bytes: bytesFor(sizes) };
}
