import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startOfCursor } from "../answer/cursors.ts";
import { Snapshot } from "./snapshot.ts";

const view = {
  round: { key: "r", boardId: "arena", roundId: "final", rules: { order: "desc", decimals: 1 } },
  ...{ board: { rewards: [] }, status: "open", result: null, stale: false },
};

function snapshotOf(userIds: string[], asOf = 0) {
  const entries = userIds.map((userId, i) => ({
    ...{ position: i + 1, rank: i + 1, ahead: i },
    ...{ userId, score: 95 - i, subscore: 0, finishedAt: 0 },
  }));
  const profiles = userIds.map(() => "null");
  return new Snapshot(view, {
    total: entries.length,
    entries,
    details: { profile: profiles },
    asOf,
  });
}

test("a page has the entries and fields asked for, and a cursor to the rest", () => {
  const snapshot = snapshotOf(['"ana"', "bo", "cy"]);
  const { body, gzipped } = snapshot.render(1, ["user_id", "score"]);
  const page = JSON.parse(String(body));

  expect(page.items).toEqual([{ user_id: '"ana"', score: 9.5 }]);
  expect(startOfCursor(view, page.next_cursor)).toMatchObject({ offset: 1 });
  expect(gunzipSync(gzipped)).toEqual(body);
  expect(JSON.parse(String(snapshot.render(3, undefined).body)).next_cursor).toBeNull();
});

test("the ETag changes with the page, and not with the time or what lies beyond the page", () => {
  const etagOf = (snapshot: Snapshot) => snapshot.render(1, undefined).etag;
  const first = snapshotOf(["ana", "bo"]);

  expect(etagOf(snapshotOf(["ana", "cy"], 5000))).toBe(etagOf(first));
  expect(etagOf(snapshotOf(["bo", "ana"]))).not.toBe(etagOf(first));
  expect(etagOf(first.markedStale())).not.toBe(etagOf(first));
});

test("only the first few ways to ask are kept, so callers cannot fill the memory", () => {
  const snapshot = snapshotOf(["ana"]);
  const isKept = (limit: number) =>
    snapshot.render(limit, undefined) === snapshot.render(limit, undefined);

  expect([1, 2, 3, 4, 5, 6, 7, 8].filter(isKept)).toEqual([1, 2, 3, 4, 5, 6]);
});
