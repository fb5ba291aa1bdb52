import { expect, test } from "vitest";
import { acceptedRowsOf, playersOf } from "./rows.ts";

test("a score keeps every field, and a short one gets the defaults", () => {
  const scores = [
    ["ana", 5, 100],
    ["bo", 6, 200, '{"a":1}', 7, 8, "match", 0],
  ];

  expect(playersOf({ type: "scores", scores })).toEqual([
    ["score", "ana", 5, 0, 100, 0, "", ""],
    ["score", "bo", 6, 7, 200, 8, "match", '{"a":1}'],
  ]);
});

test("a correction has a row for each player, with its id and reason", () => {
  const record = {
    ...{ type: "correction", incarnation: "i", roundId: "r", shard: 2, at: 50 },
    ...{ id: "fix", reason: "a bug", remove: ["bo"], hide: ["cy"], restore: ["di"] },
    scores: [{ userId: "ana", score: 1, subscore: 0, finishedAt: null, attributes: null }],
  };
  const rows = acceptedRowsOf({ record, offset: 9 }, { boardId: "b", rules: { decimals: 3 } });

  expect(rows.record.slice(2)).toEqual(["b", "r", 3, 50, 2, 9, "fix", "a bug"]);
  expect(rows.players.map(([kind, userId]) => `${kind} ${userId}`)).toEqual([
    "replace ana",
    "remove bo",
    "hide cy",
    "restore di",
  ]);
});

test.each(["seal", "fold", "fold-end", "erase"])("a record of type %s has no rows", (type) => {
  expect(playersOf({ type, userId: "ana", scores: [["ana", 5, 100]] })).toEqual([]);
});

test("half a surrogate pair, which ClickHouse would refuse, is replaced", () => {
  const [row] = playersOf({
    type: "scores",
    scores: [["a\ud800", 1, 0, "\udc00", 0, 0, "\ud800"]],
  });
  expect(row).toEqual(["score", "a\ufffd", 1, 0, 0, 0, "\ufffd", "\ufffd"]);
});
