import { withBoardDefaults } from "@laurel/shared/contracts";
import { expect, test } from "vitest";
import { givenTimes, planTimes } from "./round-times.ts";
import { check } from "./testing/read.ts";

const FILE = "user_id,score,finished_at\na,1,2025-05-17T12:00Z\nb,2,2025-05-17T10:00Z\nc,3";
const at = (clock) => Date.parse(`2025-05-17T${clock}Z`);
const WINDOW = { finish_window: "round" };

async function plan(options, rules = {}, existing = undefined, file = FILE) {
  const board = withBoardDefaults("board", rules);
  const open = existing ? [{ round_id: "r1", ends_at: null, rules: board, ...existing }] : [];
  const rounds = { missing: existing ? [] : ["r1"], open, closed: [] };
  const given = givenTimes(options, board);

  const { byRound, notes } = planTimes(board, rounds, await check(file), { ...options, given });
  return { times: byRound.get("r1"), notes: notes.join() };
}

test("a dated round holds its first and last finish, also when an import is resumed", async () => {
  const dated = { times: { startsMs: at("10:00"), endsMs: at("12:00") + 1 }, notes: "" };

  expect(await plan({ dated: true }, WINDOW)).toEqual(dated);
  expect(await plan({ dated: true }, WINDOW, { starts_at: "2025-05-17T10:00:00Z" })).toEqual(dated);
});

test("given times are read in the board's zone", async () => {
  const options = { startsAt: "17 May 2025 11:00", endsAt: "2025-05-17 15:00" };
  const { times } = await plan(options, { ...WINDOW, timezone: "Europe/Paris" });

  expect(times).toEqual({ startsMs: at("09:00"), endsMs: at("13:00") });
});

test.each([
  [{}, undefined, /--dated gives/],
  [{ dated: true }, { starts_at: "2025-01-01T00:00:00Z" }, /already existed were not changed/],
])("a round that is not dated by %j gets a note", async (options, existing, note) => {
  expect(await plan(options, {}, existing)).toEqual({ notes: expect.stringMatching(note) });
});

test.each([
  [/line 3: .* before the start.*\n.*--dated/, {}, WINDOW],
  [/line 2: .* not before the end/, { startsAt: "2025-05-17", endsAt: "2025-05-17 12:00" }, WINDOW],
  [/line 3: .* before the start/, { dated: true }, WINDOW, { starts_at: "2025-05-17T11:00:00Z" }],
  [/--map finished_at/, { dated: true }, {}, undefined, "user_id,score\na,1"],
  [/must be after --starts-at/, { endsAt: "2025-05-17" }],
  [/--date-order/, { startsAt: "01/02/2025" }],
])("times are refused with %s", async (cause, options, ...rest) => {
  await expect(plan(options, ...rest)).rejects.toThrow(cause);
});
