import fc from "fast-check";
import { expect, test } from "vitest";
import { Directory } from "../definitions/directory.ts";
import { DefinitionView } from "../definitions/view.ts";
import { checkResults } from "./results.ts";

const NOW = Date.now();
const MINUTE = 60_000;
const rules = { decimals: 0, subscoreOrder: null, keep: "best", finishWindow: "any", shards: 1 };

function board(boardId, more = {}) {
  const fields = { version: 1, createdAt: 0, deletedAt: null, schedule: { everySeconds: 60 } };
  return { type: "board", incarnation: boardId, boardId, ...fields, ...more };
}

/** It lasts for the minute that starts `minute` minutes from now. */
function round(boardId, roundId, phase, minute, more = {}) {
  const [startsAt, endsAt] = [NOW + minute * MINUTE, NOW + (minute + 1) * MINUTE];
  const fields = { version: 1, phase, startsAt, endsAt, plannedEnd: endsAt, rules, ...more };
  return { type: "round", incarnation: boardId, boardId, roundId, ...fields };
}

const PHASES = ["closed", "closing", "open", "scheduled"];
const byHand = { plannedEnd: null, startsAt: 0, endsAt: null };

const view = new DefinitionView();
[
  ...[board("arena"), round("arena", "by-hand", "open", 0, byHand)],
  ...PHASES.map((phase, index) => round("arena", phase, phase, index - 2)),
  ...[board("cup", { schedule: null }), round("cup", "final", "open", 0, byHand)],
  ...[board("paused", { paused: true }), round("paused", "open", "open", 0)],
  ...[board("behind"), round("behind", "last", "closed", -3)],
  ...[board("cut"), round("cut", "last", "closed", 0, { endsAt: NOW })],
  board("season", { source: {} }),
  board("soon", { schedule: { everySeconds: 60, startsAt: NOW + 30 * MINUTE } }),
  board("over", { schedule: { everySeconds: 60, endsAt: NOW - MINUTE } }),
].forEach((definition, offset) => view.apply(definition, offset));

const follower = { view, isFresh: true, catchUp: async () => {} };
const directory = new Directory(follower, { rows: async () => [] });

const at = (board_id, finished_at, more = {}) => ({
  board_id,
  finished_at,
  user_id: "ana",
  score: 1,
  ...more,
});
const check = (scores) => checkResults(directory, scores);

test("a score goes to the round of its time, or its match is refused", async () => {
  const edges = fc
    .integer({ min: -3, max: 3 })
    .chain((n) => fc.constantFrom(n * MINUTE - 1, n * MINUTE));
  const times = fc.array(fc.oneof(edges, fc.integer({ min: -MINUTE, max: MINUTE })), {
    minLength: 1,
    maxLength: 4,
  });

  await fc.assert(
    fc.asyncProperty(times, async (offsets) => {
      const minutes = offsets.map((ms) => Math.floor(ms / MINUTE));
      const checked = check(offsets.map((ms) => at("arena", NOW + ms)));

      const stray = minutes.find((minute) => minute < -1 || minute > 0);
      if (stray !== undefined) {
        const code = stray < 0 ? "round_closed" : "round_not_open";
        return expect(checked)
          .rejects.toMatchObject({ code })
          .then(() => true);
      }

      const placed = (await checked).flatMap(({ round, scores }) =>
        scores.map(({ finishedAt }) => `${finishedAt - NOW} ${round.roundId}`),
      );
      const expected = offsets.map((ms) => `${ms} ${ms < 0 ? "closing" : "open"}`);
      expect(placed.sort()).toEqual(expected.sort());
    }),
  );
});

test.each([
  [at("cup", NOW), "invalid_request", "scores.1.round_id"],
  [at("arena", null), "invalid_request", "scores.1.finished_at"],
  [at("arena", NOW + 120 * MINUTE), "invalid_request", "scores.1.finished_at"],
  [at("arena", NOW, { score: 0.5 }), "invalid_request", "scores.1.score"],
  [at("cup", NOW, { round_id: "semi" }), "round_not_found", "scores.1"],
  [at("nowhere", NOW), "board_not_found", "scores.1"],
  [at("paused", NOW), "board_paused", "scores.1"],
  [at("season", NOW), "derived_board", "scores.1"],
  [at("soon", NOW), "round_not_open", "scores.1"],
  [at("over", NOW), "round_closed", "scores.1"],
  [at("behind", NOW), "round_not_open", "scores.1"],
  [at("behind", NOW - 3 * MINUTE), "round_closed", "scores.1"],
  [at("cut", NOW), "round_closed", "scores.1"],
])("%j refuses its match", async (score, code, path) => {
  const good = at("cup", null, { round_id: "final" });
  await expect(check([good, score, good])).rejects.toMatchObject({ code, errors: [{ path }] });
});

test("a refusal names every late score, so that a queue can send the rest", async () => {
  const scores = [-90_000, 0, -80_000, 90_000, -500_000].map((ms) => at("arena", NOW + ms));
  const errors = ["scores.0", "scores.2", "scores.4"].map((path) => ({ path }));

  await expect(check(scores)).rejects.toMatchObject({ code: "round_closed", errors });
});
