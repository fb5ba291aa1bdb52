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

test("a view that goes on from another's facts is the same as one that read the whole log", () => {
  const incarnation = fc.constantFrom("old", "new");
  const version = fc.nat(4);
  const userId = fc.constantFrom("ann", "bo");
  const definitions = fc.oneof(
    fc
      .tuple(incarnation, version, fc.constantFrom(null, null, null, 5))
      .map(([of, n, deletedAt]) => board(of, n, { createdAt: of.charCodeAt(0), deletedAt })),
    fc
      .tuple(
        incarnation,
        fc.nat(3),
        version,
        fc.constantFrom("scheduled", "open", "closed", "cancelled"),
      )
      .map(([of, at, n, phase]) =>
        round(of, `r${at}`, n, phase, { startsAt: at, plannedEnd: at + 1, rules: { league: {} } }),
      ),
    fc.record({
      type: fc.constant("ban"),
      incarnation: fc.constantFrom("old", "new", "*"),
      userId,
      state: fc.constantFrom("banned", "lifted", "erased"),
      at: version,
    }),
    fc.record({
      type: fc.constant("ban-step"),
      incarnation,
      userId,
      at: version,
      step: fc.constant("expired"),
    }),
    fc.record({
      type: fc.constant("void"),
      incarnation,
      voidId: userId,
      requestId: userId,
      isDryRun: fc.boolean(),
    }),
    fc.record({
      type: fc.constant("erasure"),
      erasureId: userId,
      userId,
      doneAt: fc.option(version),
    }),
  );
  const answersOf = (view: DefinitionView) => {
    const arena = view.board("arena");
    return {
      ofBoard: arena && [arena.definition, arena.leagueRound, arena.closedUntil, arena.voids.byId],
      rounds: arena && [0, 1, 2, 3].map((at) => view.round(arena, `r${at}`)),
      byName: ["ann", "bo"].map((id) => [
        arena?.bans.stampOf(id),
        view.voids.find(id),
        view.erasure(id),
      ]),
    };
  };

  fc.assert(
    fc.property(
      fc.array(definitions, { maxLength: 40, size: "max" }),
      fc.nat(40),
      (log: Definition[], saveAt) => {
        const resumed = new DefinitionView();
        const facts = JSON.parse(JSON.stringify(viewOf(log.slice(0, saveAt)).facts()));
        for (const fact of facts) resumed.learn(fact);
        log.slice(saveAt).forEach((each, index) => resumed.apply(each, saveAt + index));

        expect(answersOf(resumed)).toEqual(answersOf(viewOf(log)));
      },
    ),
    { numRuns: 500 },
  );
});
