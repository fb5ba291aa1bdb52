import fc from "fast-check";
import { expect, test } from "vitest";
import { readHistory, type HistoryPlace, type HistorySources } from "./merge.ts";

/** A round that one player has rows in. A row's score tells where it came from. */
const anyRound = fc.record({
  endsAt: fc.nat(6),
  incarnation: fc.constantFrom("arena", "maze"),
  state: fc.constantFrom("deleted", "unsettled", "settled", "archived"),
  storedDraft: fc.nat(2),
  draftsInLedger: fc.subarray([0, 1, 2]),
  isInArchive: fc.boolean(),
});
const anyRounds = fc
  .array(anyRound, { maxLength: 20, size: "max" })
  .map((rounds) => rounds.map((round, i) => ({ ...round, roundKey: `k${100 + i}` })));

const FROM_ARCHIVE = 9;
const sortKeyOf = ({ endsAt, roundKey }: HistoryPlace) => `${endsAt} ${roundKey}`;
const latestFirst = (rounds) => rounds.toSorted((a, b) => (sortKeyOf(a) < sortKeyOf(b) ? 1 : -1));

/** An archived round's published rows are in the archive, though MySQL may still have them. */
function sourcesOf(rounds): HistorySources {
  const after = (before) =>
    latestFirst(rounds).filter((round) => !before || sortKeyOf(round) < sortKeyOf(before));
  const on = (incarnation) => (round) => !incarnation || round.incarnation === incarnation;
  const rowOf = ({ endsAt, roundKey }, score) => ({ endsAt, roundKey, score, rank: 1 });

  return {
    async ledgerRows({ before, limit }) {
      const rows = after(before).flatMap((round) =>
        round.draftsInLedger.map((draft) => ({ ...rowOf(round, draft), draft })),
      );
      const last = rows[limit - 1];
      return [...rows.slice(0, limit), ...rows.filter((row) => row.roundKey === last?.roundKey)];
    },
    async archivedRows({ before, incarnation, limit }) {
      const held = after(before).filter((round) => round.isInArchive && on(incarnation)(round));
      return held.slice(0, limit).map((round) => rowOf(round, FROM_ARCHIVE));
    },
    async newestArchivedEnd(incarnation) {
      return after(undefined).find((round) => round.state === "archived" && on(incarnation)(round))
        ?.endsAt;
    },
    async rounds(keys) {
      const known = rounds.filter(
        ({ roundKey, state }) => keys.includes(roundKey) && state !== "deleted",
      );
      return known.map(({ roundKey, incarnation, state, storedDraft }) => ({
        round: { key: roundKey, incarnation, rules: { decimals: 0 } },
        result: state === "unsettled" ? null : { storedDraft, archived: state === "archived" },
      }));
    },
  };
}

/** The scores of the rows that may stand for the round. */
function publishedScores({ state, storedDraft, draftsInLedger, isInArchive }): number[] {
  if (state === "deleted" || state === "unsettled") return [];

  const inLedger = draftsInLedger.filter((draft) => draft === storedDraft);
  return state === "archived" && isInArchive ? [...inLedger, FROM_ARCHIVE] : inLedger;
}

test("page by page, a history has each published result once, latest first", async () => {
  const small = fc.integer({ min: 1, max: 5 });
  const board = fc.constantFrom(undefined, "arena");

  await fc.assert(
    fc.asyncProperty(anyRounds, board, small, small, async (rounds, incarnation, limit, step) => {
      const history = [];
      for (let page; page?.length !== 0; history.push(...page)) {
        const request = { userId: "ana", incarnation, before: history.at(-1), limit };
        page = await readHistory(sourcesOf(rounds), request, step);
        expect(page.length).toBeLessThanOrEqual(limit);
      }

      const expected = latestFirst(rounds)
        .filter((round) => !incarnation || round.incarnation === incarnation)
        .filter((round) => publishedScores(round).length > 0);
      expect(history.map(sortKeyOf)).toEqual(expected.map(sortKeyOf));
      for (const [i, { score }] of history.entries()) {
        expect(publishedScores(expected[i])).toContain(score);
      }
    }),
    { numRuns: 300 },
  );
});

test("results newer than the archive are given while it is down, and no others", async () => {
  const round = { incarnation: "arena", storedDraft: 0, draftsInLedger: [0], isInArchive: true };
  const sources = sourcesOf([
    { ...round, roundKey: "new", endsAt: 2, state: "settled" },
    { ...round, roundKey: "old", endsAt: 1, state: "archived" },
  ]);
  sources.archivedRows = () => Promise.reject(new Error("ClickHouse is down"));

  expect(await readHistory(sources, { userId: "ana", limit: 1 })).toMatchObject([
    { roundKey: "new" },
  ]);
  await expect(readHistory(sources, { userId: "ana", limit: 2 })).rejects.toThrow("down");
});
