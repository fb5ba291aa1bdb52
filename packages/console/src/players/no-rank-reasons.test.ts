import { expect, test } from "vitest";
import { reaches, reasonsForNoRank } from "./no-rank-reasons.ts";

const trail = (kinds) => kinds.map((kind) => ({ kind, reason: kind === "score" ? null : "why" }));

test.each([
  [[], /^No score under this id/],
  [["score"], /^They posted here, and/],
  [["score", "hide"], /^A correction hides them: "why".$/],
  [["score", "remove"], /^A correction removed their score/],
  [["score", "hide", "restore", "remove"], /^A correction removed/],
  [["score", "remove", "replace", "hide"], /^A correction hides/],
])("after %j there is one reason", (kinds, reason) => {
  expect(reasonsForNoRank(trail(kinds), [], false)).toEqual([expect.stringMatching(reason)]);
});

test("each ban is named beside a correction", () => {
  expect(reasonsForNoRank(trail(["hide"]), [["*", { reason: null }]], true)).toEqual([
    "They are banned on all boards, until lifted.",
    'A correction hides them: "why".',
  ]);
});

test("a ban after a round settled is a reason only if it reaches back", () => {
  const round = { ends_at: "2026-05-01", settled_at: "2026-05-02" };
  const late = { banned_at: "2026-05-03" };
  const bans = [{ banned_at: "2026-04-30" }, late, { ...late, since: "2026-04-01" }];

  expect(bans.map((ban) => reaches(ban, round))).toEqual([true, false, true]);
});
