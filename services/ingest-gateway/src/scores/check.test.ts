import { checkCorrectedScores } from "@laurel/shared/checks";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Bans, BoardVoids } from "../definitions/moderation.ts";
import { checkScores } from "./check.ts";

const START = 1000;
const END = 1003;

function targetWith(finishWindow, endsAt) {
  const rules = { decimals: 0, keep: "best", subscoreOrder: null, finishWindow };
  return {
    round: { rules, startsAt: START, endsAt },
    board: { definition: { scoreRange: null }, bans: new Bans(), voids: new BoardVoids() },
  };
}

function refusedPaths(check) {
  try {
    check();
    return [];
  } catch (problem) {
    return problem.errors.map(({ path }) => path);
  }
}

test("a finish window refuses just the scores that finished outside the round, and no correction", () => {
  const time = fc.integer({ min: START - 2, max: END + 2 });

  fc.assert(
    fc.property(
      fc.constantFrom("any", "round"),
      fc.constantFrom(END, null),
      fc.array(fc.option(time, { freq: 3 })),
      time,
      (window, endsAt, finishes, now) => {
        const target = targetWith(window, endsAt);
        const scores = finishes.map((finished_at) => ({ user_id: "p", score: 1, finished_at }));

        const outside = finishes.flatMap((finish, index) => {
          const isEarly = finish !== null && finish < START;
          const isLate = endsAt !== null && (finish ?? now) >= endsAt;
          return window === "round" && (isEarly || isLate) ? `scores.${index}.finished_at` : [];
        });
        expect(refusedPaths(() => checkScores(target, scores, now))).toEqual(outside);
        expect(
          refusedPaths(() =>
            checkCorrectedScores(target.board.definition, target.round, scores, () => 0),
          ),
        ).toEqual([]);
      },
    ),
    { numRuns: 300 },
  );
});
