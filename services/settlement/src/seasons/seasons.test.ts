import { FOLD_WITHDRAWN } from "@laurel/shared/log";
import { expect, test } from "vitest";
import { owedFolds, sourceRoundsOf } from "./owed.ts";
import { termOf } from "./terms.ts";

test("a standing is worth its score, or the points of its rank, or none past the last", () => {
  const standing = { userId: "ana", score: 70, subscore: 3, finishedAt: 9, attributes: "{}" };
  const worth = (points, rank, subscoreOrder = null) =>
    termOf({ points }, { subscoreOrder }, { ...standing, rank });

  expect(worth(null, 2, "asc")).toEqual(standing);
  expect(worth([25, 18], 2)).toEqual({ ...standing, score: 18, subscore: 0 });
  expect(worth([25, 18], 3).score).toBe(0);
});

const counted = Object.entries({ whole: 1, revised: 2, half: 2, unsettled: null, new: 1 });
const sources = sourceRoundsOf(
  counted.map(([roundKey, revision]) => ({ roundKey, revision })),
  new Map(
    Object.entries({
      whole: { begun: 1, ended: 1 },
      revised: { begun: 1, ended: 1 },
      half: { begun: 2, ended: 1 },
      "after the end": { begun: 1, ended: 1 },
      withdrawn: { begun: FOLD_WITHDRAWN, ended: FOLD_WITHDRAWN },
    }),
  ),
);

test("a season is owed each revision that it lacks, and the withdrawal of what it no longer counts", () => {
  expect(owedFolds({ archivedAt: null }, sources)).toEqual([
    { sourceKey: "revised", version: 2 },
    { sourceKey: "half", version: 2 },
    { sourceKey: "new", version: 1 },
    { sourceKey: "after the end", version: FOLD_WITHDRAWN },
  ]);
});

test("one that is being archived is owed only the rest of a fold that has begun", () => {
  expect(owedFolds({ archivedAt: 1 }, sources)).toEqual([{ sourceKey: "half", version: 2 }]);
});
