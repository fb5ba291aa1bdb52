import { isPseudonym, shardOf } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pseudonymIn } from "./pseudonyms.ts";

const erasure = { erasureId: "erasure", userId: "ana" };

test("a board and its seasons share one name, which falls in the player's shard of each", () => {
  const shardCounts = fc.array(fc.constantFrom(1, 2, 3, 4, 8, 12, 64), { minLength: 1 });

  fc.assert(
    fc.property(fc.uuid(), shardCounts, (userId, shardCounts) => {
      const family = { source: "board", shardCounts };
      const names = shardCounts.map((shards) =>
        pseudonymIn({ ...erasure, userId }, family, shards),
      );

      expect(new Set(names).size).toBe(1);
      expect(isPseudonym(names[0])).toBe(true);
      for (const shards of shardCounts)
        expect(shardOf(names[0], shards)).toBe(shardOf(userId, shards));
    }),
  );
});

test("a round whose shards fit no shared name gets its own, in the right shard", () => {
  const family = { source: "board", shardCounts: [53, 59, 61, 64] };

  for (const shards of [...family.shardCounts, 7]) {
    expect(shardOf(pseudonymIn(erasure, family, shards), shards)).toBe(shardOf("ana", shards));
  }
});

test("nothing links a player's pseudonyms on two boards, or from two erasures", () => {
  const nameOf = (erasureId, source) =>
    pseudonymIn({ ...erasure, erasureId }, { source, shardCounts: [4] }, 4);

  expect(new Set([nameOf("1", "a"), nameOf("1", "b"), nameOf("2", "a")]).size).toBe(3);
});
