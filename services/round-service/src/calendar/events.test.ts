import { boardRequest, moveRequest, parseInput } from "@laurel/shared/contracts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { settingsOf } from "../boards/board-json.ts";
import { newBoard, replacedBoard } from "../boards/board-rules.ts";
import { fitToBounds } from "./bounds.ts";
import { Calendar } from "./calendar.ts";
import { closeAt, newRound } from "./life.ts";
import { cancelledRound, movedRound } from "./move.ts";
import { planRounds, ROUNDS_AHEAD } from "./plan.ts";

const NOW = Date.parse("2027-01-10T12:20:00Z");
const MINUTE = 60_000;
const inMinutes = (minutes) => NOW + minutes * MINUTE;
const text = (minutes) => new Date(inMinutes(minutes)).toISOString();

const identity = { incarnation: "i", boardId: "b", createdAt: NOW };
const boardOf = (body) => newBoard(identity, parseInput(boardRequest, body), undefined, NOW);
const put = (board, body, now = NOW) => replacedBoard(board, parseInput(boardRequest, body), now);

function roundOf(start, end, isPlanned = false) {
  const [startsAt, endsAt] = [inMinutes(start), inMinutes(end)];
  const plan = {
    roundId: "r",
    startsAt,
    endsAt,
    plannedEnd: isPlanned ? endsAt : null,
    notify: true,
  };
  return newRound(boardOf({}), plan, 1, NOW);
}

describe("a schedule's bounds", () => {
  test("its rounds fill the time between them, cut on the hour, and then it rests", () => {
    const [starts, lengths] = [
      fc.integer({ min: -300, max: 300 }),
      fc.integer({ min: 1, max: 600 }),
    ];

    fc.assert(
      fc.property(starts, lengths, (start, length) => {
        const [startsAt, endsAt] = [inMinutes(start), inMinutes(start + length)];
        const calendar = new Calendar({ everySeconds: 3600, startsAt, endsAt }, "UTC");

        const rounds = [];
        for (let now = NOW; now !== null;) {
          const plan = planRounds(calendar, rounds.slice(-ROUNDS_AHEAD), NOW, now);
          rounds.push(...plan.slots);
          now = plan.dueAt;
        }

        // The hour that is under way began 20 minutes ago.
        const expected = [];
        for (let hour = -20; endsAt > NOW && hour < start + length; hour += 60) {
          if (hour + 60 <= start) continue;
          expected.push(
            [Math.max(hour, start), Math.min(hour + 60, start + length)].map(inMinutes),
          );
        }
        expect(rounds.map((round) => [round.startsAt, round.endsAt])).toEqual(expected);
      }),
    );
  });

  test.each([
    [
      "an earlier end cuts the open round",
      [-20, 40],
      undefined,
      10,
      { endsAt: inMinutes(10), closesAt: inMinutes(11) },
    ],
    ["an end in the past ends it now", [-20, 40], undefined, -5, { endsAt: NOW, phase: "closing" }],
    [
      "a later end lets a cut round grow",
      [-20, 10],
      10,
      25,
      { endsAt: inMinutes(25), plannedEnd: inMinutes(25) },
    ],
    ["it grows no further than its period", [-20, 10], 10, 500, { endsAt: inMinutes(40) }],
    ["a round that has ended stays", [-20, -1], -1, 500, { endsAt: inMinutes(-1) }],
    ["a coming round past the end is dropped", [40, 100], undefined, 40, { phase: "cancelled" }],
  ])("%s", (_, [start, end], oldEnd, newEnd, expected) => {
    const old = { endsAt: oldEnd && inMinutes(oldEnd) };
    const schedule = { everySeconds: 3600, endsAt: inMinutes(newEnd) };

    expect(fitToBounds(roundOf(start, end, true), old, schedule, NOW)).toMatchObject(expected);
  });

  test("an event that is revived owes no rounds for the time that it stood still", () => {
    const until = (minutes) => ({ schedule: { every_seconds: 60, ends_at: text(minutes) } });
    const event = boardOf(until(10));

    expect(put(event, until(900), inMinutes(5)).scheduledSince).toBe(NOW);
    expect(put(event, until(900), inMinutes(500)).scheduledSince).toBe(inMinutes(500));
    expect(put(event, until(10), inMinutes(500))).toBe(event);
  });

  test("an end must follow the start", () => {
    const schedule = { cron: "@daily", starts_at: text(5), ends_at: text(5) };
    expect(() => boardOf({ schedule })).toThrow("schedule.ends_at: must be after starts_at");
  });
});

describe("a round made by hand", () => {
  const [coming, open, ended] = [roundOf(10, 20), roundOf(-10, 20), closeAt(roundOf(-10, 20), NOW)];
  const move = (round, body) => movedRound(round, parseInput(moveRequest, body), 60, NOW);

  test.each([
    [
      coming,
      { starts_at: text(30), ends_at: text(40) },
      { phase: "scheduled", closesAt: inMinutes(41) },
    ],
    [coming, { starts_at: null }, { phase: "open", startsAt: NOW, endsAt: inMinutes(20) }],
    [open, { ends_at: text(90) }, { endsAt: inMinutes(90), timeScale: open.timeScale }],
    [open, { ends_at: null }, { endsAt: null, closesAt: null }],
    [ended, { starts_at: text(-10), ends_at: text(0) }, ended],
  ])("is moved (%#)", (round, body, expected) => {
    expect(move(round, body)).toMatchObject(expected);
  });

  test.each([
    [coming, { starts_at: text(20) }, /^starts_at: must be before the end/],
    [coming, { ends_at: text(5) }, /^ends_at: must be after the start/],
    [open, { starts_at: text(5) }, /Only its end can be moved/],
    [open, { ends_at: text(0.15) }, /^ends_at: must be at least 10 s ahead/],
    [ended, { ends_at: text(90) }, /The round ended at/],
    [roundOf(10, 20, true), { ends_at: text(90) }, /made by a schedule/],
  ])("is not moved (%#)", (round, body, cause) => {
    expect(() => move(round, body)).toThrow(cause);
  });

  test("is cancelled only before its start, even if it is late to open", () => {
    expect(cancelledRound(coming, NOW).phase).toBe("cancelled");
    expect(() => cancelledRound(coming, inMinutes(10))).toThrow("cannot be cancelled");
  });
});

test("a PUT keeps the safeguards that it does not name, and null clears them", () => {
  const safeguards = { paused: true, protected: true, review: { seconds: null } };
  const cleared = { paused: null, protected: null, review: null };

  expect(settingsOf(put(boardOf(safeguards), { title: "Cup" }))).toMatchObject(safeguards);
  expect(settingsOf(put(boardOf(safeguards), cleared))).toEqual(settingsOf(boardOf({})));
});
