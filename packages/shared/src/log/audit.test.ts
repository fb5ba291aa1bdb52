import { expect, test } from "vitest";
import { auditRecord, withoutPlayer } from "./audit.ts";

const entry = (userIds, reason = "a ring of cheats", at = 1) =>
  auditRecord(
    { key_id: "key_1", name: "desk" },
    { action: "correction.create", boardId: "arena", detail: { reason }, userIds },
    at,
  );

test("entries sort by time, and within a millisecond as they were made", () => {
  const ids = [15, 16, 16, 16, 2 ** 41].map((at) => entry([], "", at).entryId);
  expect(ids.toSorted()).toEqual(ids);
});

test("a reason stays while it is about others, unless it names the erased player", () => {
  const shared = withoutPlayer(entry(["ana", "bo"]), "ana");
  expect(shared).toMatchObject({ userIds: [null, "bo"], detail: { reason: "a ring of cheats" } });

  expect(withoutPlayer(shared, "bo").detail.reason).toBeNull();
  expect(JSON.stringify(withoutPlayer(entry(["ana", "bo"], "ana led"), "ana"))).not.toMatch("ana");
});
