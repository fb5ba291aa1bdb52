import { markerOffset } from "@laurel/shared/ledger";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isInRanks, isInRevision, leastOffset, RANKED_WITHIN_MS, trackOffsets } from "./offsets.ts";

const shard = (appliedOffset: number, more = {}) => ({
  ...{ appliedOffset, changedOffset: appliedOffset, lostLogs: 0, frozen: 0, idleMs: 0 },
  ...more,
});
const receipt = (...offsets: [number, number][]) => ({ roundKey: "r", offsets });

describe("the least offset of the ranking store", () => {
  test("is MySQL's own once a shard is idle or frozen", () => {
    expect(leastOffset(shard(50, { idleMs: RANKED_WITHIN_MS + 1 }), 20)).toBe(50);
    expect(leastOffset(shard(50, { frozen: 1 }), 20)).toBe(50);
  });

  test("is an earlier one while it is busy, and never past a MySQL that was restored", () => {
    expect(leastOffset(shard(50))).toBe(-1);
    expect(leastOffset(shard(50), 20)).toBe(20);
    expect(leastOffset(shard(10), 20)).toBe(10);
  });

  test("is past every offset of a lost log", () => {
    expect(leastOffset(shard(5, { lostLogs: 1 }), 9000)).toBeGreaterThan(markerOffset(shard(1e12)));
  });

  test("never asks for what MySQL has had for less than the time allowed, and keeps up", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 1000 }), { size: "medium" }), (gapsMs) => {
        // One record a millisecond, so an offset is also the time at which it was applied.
        let [now, tracked] = [0, trackOffsets([shard(0)], undefined, 0)];
        for (const gapMs of gapsMs) {
          now += gapMs;
          tracked = trackOffsets([shard(now)], tracked, now);
          const least = leastOffset(shard(now), tracked.relied[0]);

          expect(least).toBeLessThanOrEqual(Math.max(now - RANKED_WITHIN_MS, -1));
          expect(least).toBeGreaterThan(now - 2 * (RANKED_WITHIN_MS + 1000));
        }
      }),
    );
  });
});

describe("a write", () => {
  test.each([
    ["that the revision includes", 10, shard(12), true],
    ["that is not applied yet", 9, shard(9), false],
    ["that changed the shard after the revision", 9, shard(10), false],
    ["that was applied and changed nothing", 9, shard(10, { changedOffset: 9 }), true],
  ])("%s shows in a settled round, or not", (_, included, progress, shows) => {
    expect(isInRevision(receipt([0, 10]), [included], [progress])).toBe(shows);
  });

  test("shows once each shard that it touched has it", () => {
    const [write, shards] = [receipt([0, 10], [2, 7]), [shard(10), shard(0), shard(7)]];

    expect(isInRanks(write, [10, -1, 7], shards)).toBe(true);
    expect(isInRanks(write, [10, 99, 6], shards)).toBe(false);
    expect(isInRevision(write, [10, -1, 7], shards)).toBe(true);
    expect(isInRevision(write, [10, 99, 6], shards)).toBe(false);
  });

  test("never shows on a shard that the round lacks", () => {
    expect(isInRanks(receipt([5, 0]), [9], [shard(9)])).toBe(false);
    expect(isInRevision(receipt([5, 0]), [9], [shard(9)])).toBe(false);
  });

  test("in a new log does not show in a ranking store from the old one", () => {
    const progress = shard(3, { lostLogs: 1 });

    expect(isInRanks(receipt([0, 3]), [9000], [progress])).toBe(false);
    expect(isInRanks(receipt([0, 3]), [markerOffset(progress)], [progress])).toBe(true);
  });
});
