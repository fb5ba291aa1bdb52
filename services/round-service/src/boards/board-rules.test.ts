import { boardRequest, parseInput } from "@laurel/shared/contracts";
import { Ranker, rulesForRound, scaleScore, tierFinder } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boardJson, rulesJson } from "./board-json.ts";
import { newBoard, patchedFields, replacedBoard } from "./board-rules.ts";
import { warningsFor } from "./warnings.ts";

const NOW = Date.parse("2026-03-27T12:00:00Z");

function put(body, from?) {
  const identity = { incarnation: "i", boardId: "b", createdAt: NOW };
  return newBoard(identity, parseInput(boardRequest, body), from, NOW);
}

const patch = (board, body) =>
  replacedBoard(board, patchedFields(board, parseInput(boardRequest, body)), NOW);

const race = put({ order: "asc", decimals: 2, score_format: "duration" });
const source = (aggregate, more = {}) => ({ source: { board_id: "b", aggregate, ...more } });
const tiers = (...goals) => ({ rewards: goals.map((goal, n) => ({ tier: `tier-${n}`, ...goal })) });

test.each([
  [tiers({ top: 5 }, { top: 5 }), /^rewards.1: can never be earned/],
  [tiers({ top_percent: 20 }, { top: 9 }, { top_percent: 10 }), /^rewards.2: can never/],
  [tiers({ top_percent: 100 }, { top: 9 }), /^rewards.1: can never be earned/],
  [tiers({ top_percent: 100 }, { score: 9 }), /^rewards.1: can never be earned/],
  [tiers({ score: 5 }, { score: 9 }), /^rewards.1: can never be earned/],
  [{ order: "asc", ...tiers({ score: 9 }, { score: 5 }) }, /^rewards.1: can never be earned/],
  [{ ...source("best"), ...tiers({ score: 9 }, { score: 5 }) }, /^rewards.1: can never be earned/],
  [tiers({ top: 1 }, { tier: "tier-0", top: 2 }), /^rewards.1: has the name/],
  [tiers({ top: 5 }, { top: 4 }, { top: 3 }), /and 1 more/],
  [tiers({ score: 0.5 }), /^rewards.0.score: has more digits .* decimals, 0/],
  [tiers({ score: 1e16 }), /^rewards.0.score: must be within/],
  [source("points", { points: [25, 12.5] }), /^source.points.1: has more digits/],
  [{ order: "asc", ...source("points", { points: [1] }) }, /^order: must be desc/],
])("%j is refused", (body, cause) => {
  expect(() => put(body, race)).toThrow(cause);
});

test("a board reads back as it was given, and sending that back changes nothing", () => {
  const prizes = [0, false, "", { b: [1], a: null }];
  const given = {
    ...source("points", { points: [25, 12.5, 0.1], best_of: 3, min_rounds: 2 }),
    ...tiers(...prizes.map((prize, n) => ({ score: 40.5 - n, prize })), { top: 3 }),
    decimals: 1,
  };
  const board = put(given, race);

  expect(board.source.points).toEqual([250, 125, 1]);
  expect(boardJson(board)).toMatchObject({ ...given, order: "desc", score_format: "number" });
  expect(replacedBoard(board, parseInput(boardRequest, boardJson(board)), NOW)).toBe(board);
});

test("of a source, only best_of and min_rounds may change", () => {
  const season = put(source("sum"), race);
  const changed = patch(season, source("sum", { min_rounds: 2 }));

  expect(boardJson(changed)).toMatchObject({ score_format: "duration" });
  expect(rulesJson(rulesForRound(changed.rules))).toMatchObject({
    best_of: null,
    min_rounds: 2,
    total_finished_at: "latest_nonzero",
  });
  expect(() => patch(season, source("best"))).toThrow(/source never changes/);
});

const every = (every_seconds) => ({ schedule: { every_seconds } });
const cron = (text) => ({ schedule: { cron: text }, timezone: "Europe/Paris" });

test.each([
  [{ order: "asc" }, source("sum"), ["absence_wins"]],
  [{ order: "asc" }, source("sum", { min_rounds: 1 }), ["absence_wins"]],
  [{ order: "asc" }, source("sum", { min_rounds: 2, best_of: 3 }), ["absence_wins"]],
  [{ order: "asc" }, source("sum", { min_rounds: 2 }), []],
  [{ order: "asc" }, source("best"), []],
  [{ order: "asc" }, source("points", { points: [1] }), []],
  [{}, { order: "asc", keep: "sum" }, ["absence_wins"]],
  [every(60), { ...source("sum"), ...every(60) }, ["season_too_short"]],
  [every(60), { ...source("sum"), ...every(120) }, []],
  [cron("0 0 * * *"), { ...source("sum"), ...every(86_400) }, ["season_too_short"]],
  [cron("@weekly"), { ...source("sum"), ...cron("@daily") }, ["season_too_short"]],
  [cron("0 9 * * 1-5"), { ...source("sum"), ...cron("@yearly") }, []],
  [{}, { ...source("sum"), ...every(60) }, []],
])("after %j, the board %j warns of %j", (first, second, codes) => {
  const from = second.source && put(first);

  expect(warningsFor(put(second, from), from, NOW).map(({ code }) => code)).toEqual(codes);
});

test("a tier by score goes to that score or better, and holders head the standings", () => {
  const score = fc.integer({ min: -4, max: 4 }).map((tenths) => tenths / 10);
  const rules = fc.record({
    order: fc.constantFrom("asc", "desc"),
    ties: fc.constantFrom("earliest", "shared", "dense"),
  });

  fc.assert(
    fc.property(rules, score, fc.array(score), ({ order, ties }, goal, scores) => {
      const board = put({ order, ties, decimals: 1, ...tiers({ score: goal }, { top: 2 }) });
      const inOrder = scores.toSorted((a, b) => (order === "asc" ? a - b : b - a));
      const standings = new Ranker(board.rules).add(
        inOrder.map((each, n) => {
          return {
            userId: `p${n}`,
            score: scaleScore(each, 1),
            subscore: 0,
            finishedAt: n,
            tieIndex: null,
          };
        }),
      );

      const expected = inOrder.map((each, n) => {
        if (order === "asc" ? each <= goal : each >= goal) return "tier-0";
        return standings[n].rank <= 2 ? "tier-1" : null;
      });
      const earned = standings.map(tierFinder(board.rules, board.rewards, scores.length));
      expect(earned).toEqual(expected);
      expect(earned.slice(0, earned.filter(Boolean).length)).not.toContain(null);
    }),
  );
});

test.each([
  [source("sum", { best_members: 3 }), /^source.best_members: needs team/],
  [source("sum", { team: "clan", best_members: 0 }), /^source.best_members: /],
  [source("best", { team: "clan" }), /^source.team: needs the aggregate/],
  [source("sum", { team: "a:b" }), /^source.team: .* no colon/],
  [source("sum", { team: "é".repeat(32) }), /^source.team: .* 63 bytes/],
  [source("sum", { team: "clan", best_of: 2 }), /^source.best_of: cannot be used with team/],
  [source("sum", { team: "clan", min_rounds: 2 }), /^source.min_rounds: .* with team/],
  [source("points", { points: [1], live: true }), /^source.live: needs the aggregate/],
  [source("sum", { live: true, best_of: 2 }), /^source.best_of: cannot be used with live/],
  [source("best", { live: true, min_rounds: 2 }), /^source.min_rounds: .* with live/],
])("the source of %j is refused", (body, cause) => {
  expect(() => put(body, race)).toThrow(cause);
});

test("a board of teams has one shard and keeps its team, and its later rounds may differ", () => {
  const given = source("sum", { team: "clan", best_members: 3, live: true });
  const clans = put({ ...given, shards: 8 }, race);
  const later = patch(clans, source("sum", { team: "clan", live: false }));

  expect(boardJson(clans)).toMatchObject({ ...given, shards: 1 });
  expect(patch(clans, given)).toBe(clans);
  expect(rulesJson(later.rules)).toMatchObject({ team: "clan", best_members: null, live: false });
  expect(later.source.hasBeenLive).toBe(true);
  expect(() => patch(clans, source("sum", { team: "guild" }))).toThrow(/source never changes/);
});
