import type { Definition } from "@laurel/shared/log";
import { isBanned } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DefinitionView } from "./view.ts";

function board(incarnation: string, version: number, more: object = {}) {
  const fields = { boardId: "arena", createdAt: 0, deletedAt: null, ...more };
  return { type: "board", incarnation, version, ...fields } as Definition;
}

function round(incarnation: string, roundId: string, version: number, phase: string, more = {}) {
  return { type: "round", incarnation, roundId, version, phase, rules: {}, ...more } as Definition;
}

function ban(state: string) {
  return { type: "ban", incarnation: "old", userId: "cheat", state } as Definition;
}

function viewOf(log: Definition[], maxClosedRounds?: number) {
  const view = new DefinitionView(maxClosedRounds);
  log.forEach((definition, offset) => view.apply(definition, offset));
  return view;
}

test("the newest version wins, in whatever order and however often they are logged", () => {
  const history = [
    ...[board("old", 1), board("old", 2, { deletedAt: 5 }), round("old", "gone", 1, "open")],
    ...[board("new", 1, { createdAt: 6 }), board("new", 2, { createdAt: 6 })],
    ...["scheduled", "open", "closing", "closed"].map((phase, n) => round("new", "a", n, phase)),
    ...["scheduled", "cancelled", "open"].map((phase, n) => round("new", "b", n, phase)),
  ];
  const twice = [...history, ...history];

  fc.assert(
    fc.property(fc.shuffledSubarray(twice, { minLength: twice.length }), (log) => {
      const view = viewOf(log);
      const arena = view.board("arena")!;

      expect(arena.definition).toMatchObject({ incarnation: "new", version: 2 });
      expect(["a", "b", "gone"].map((id) => view.round(arena, id)?.phase)).toEqual([
        "closed",
        "open",
        undefined,
      ]);
    }),
  );
});

test("only closed rounds are forgotten", () => {
  const log = [board("old", 1), round("old", "live", 1, "open"), round("old", "a", 1, "closed")];
  const view = viewOf([...log, round("old", "b", 1, "closed")], 1);
  const held = ["live", "a", "b"].filter((id) => view.round(view.board("arena")!, id));

  expect(held).toEqual(["live", "b"]);
});

test("a lifted ban keeps a newer stamp, and an erased one leaves nothing", () => {
  const stampAfter = (...states: string[]) =>
    viewOf([board("old", 1), ...states.map(ban)])
      .board("arena")!
      .bans.find("cheat")?.stamp;
  const [banned, lifted] = [stampAfter("banned")!, stampAfter("banned", "lifted")!];

  expect([isBanned(banned), isBanned(lifted), lifted > banned]).toEqual([true, false, true]);
  expect(stampAfter("banned", "erased")).toBeUndefined();
});

test("a league's latest round to have started is known, in whatever order they are logged", () => {
  const week = (startsAt: number, version: number, phase: string) =>
    round("old", `w${startsAt}`, version, phase, { startsAt, rules: { league: {} } });
  const history = [
    ...[board("old", 1), week(1, 1, "open"), week(1, 2, "closed")],
    ...[week(2, 1, "open"), week(2, 2, "closed"), week(3, 1, "scheduled")],
  ];

  fc.assert(
    fc.property(fc.shuffledSubarray(history, { minLength: history.length }), (log) => {
      expect(viewOf(log).board("arena")!.leagueRound).toEqual(week(2, 2, "closed"));
    }),
  );
});
