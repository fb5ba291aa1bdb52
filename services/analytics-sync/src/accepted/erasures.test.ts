import { isPseudonym, roundKeyOf } from "@laurel/shared/ranking";
import { expect, test } from "vitest";
import { acceptedToDelete, erasuresIn, standingsToRename } from "./erasures.ts";

const AT = 1_000_000;
const roundKey = roundKeyOf("board", "final");
const header = { incarnation: "board", roundId: "final", shard: 1, at: AT };

/** Ana is erased at offset 10 of shard 1. */
function erasures(pseudonym: object | null = { userId: "erased:one" }) {
  return erasuresIn([
    { partition: 3, offset: 9, record: { ...header, type: "ban", userId: "bo" } },
    { partition: 3, offset: 10, record: { ...header, type: "erase", userId: "ana", pseudonym } },
  ]);
}

test.each([
  ["from before the erasure", { offset: 9 }, true],
  ["from after it", { offset: 11 }, false],
  [
    "from after it, by a gateway whose clock is behind",
    { offset: 11, acceptedAt: AT - 60_000 },
    false,
  ],
  ["from an earlier log, with higher offsets", { offset: 9000, acceptedAt: AT - 60_001 }, true],
  ["of another player", { offset: 9, userId: "bo" }, false],
  ["of another round", { offset: 9, roundKey: roundKeyOf("board", "heat") }, false],
])("an accepted row %s is deleted, or not", (_, differences, isDeleted) => {
  const row = { roundKey, userId: "ana", acceptedAt: AT, ...differences };
  expect(acceptedToDelete(erasures(), [row])).toEqual(isDeleted ? [row] : []);
});

test("a player is renamed in the copies from before the erasure, going by their own shard", () => {
  const copies = [
    { copyId: 1, roundKey, settledAt: AT, offsets: [99, 9] },
    { copyId: 2, roundKey, settledAt: AT, offsets: [0, 11] },
    { copyId: 3, roundKey: "another", settledAt: AT, offsets: [0, 0] },
  ];
  const rows = [1, 2, 3, 4].map((copyId) => ({ copyId, position: 7, userId: "ana" }));

  expect(standingsToRename(erasures(), rows, copies)).toEqual([
    { copyId: 1, position: 7, pseudonym: "erased:one" },
  ]);
});

test("a player who is only in an older revision gets a pseudonym there too", () => {
  const copies = [{ copyId: 1, roundKey, settledAt: AT, offsets: [0, 0] }];
  const rows = [{ copyId: 1, position: 7, userId: "ana" }];

  expect(standingsToRename(erasures(null), rows, copies)[0]!.pseudonym).toSatisfy(isPseudonym);
});
