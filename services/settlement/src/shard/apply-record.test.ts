import { banStampOf, rankedScore, rulesForRound, rulesSchema } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyRecord, emptyShard, remember } from "./apply-record.ts";
import { ShardPlayers } from "./shard-players.ts";

const PSEUDONYM = `erased:${"0".repeat(24)}`;
const PLAIN = { order: "desc", decimals: 0, subscoreOrder: null, ties: "earliest", shards: 1 };
const rulesOf = (more) =>
  rulesForRound(rulesSchema.parse({ ...PLAIN, keep: "best", derived: false, ...more }));
const SEASON = rulesOf({ keep: "sum", derived: true });

const scores = (userId, score, at = 1) => ({ type: "scores", scores: [[userId, score, at]] });
const correction = (id, lists) => {
  return { type: "correction", id, at: 5, scores: [], remove: [], hide: [], restore: [], ...lists };
};
const replace = (id, userId, score) =>
  correction(id, {
    scores: [{ userId, score, subscore: 0, finishedAt: null, attributes: null, banStamp: 0 }],
  });
const fold = (source, version, userId, score) => ({
  type: "fold",
  source,
  version,
  scores:
    score === null
      ? []
      : [[userId, score, source.charCodeAt(0), userId === PSEUDONYM ? null : "{}"]],
  withdraw: score === null ? [userId] : [],
});
const foldEnd = (source, version) => ({ type: "fold-end", source, version });
const erase = (userId, pseudonym = null) => ({ type: "erase", userId, pseudonym });
const rename = (userId) => erase(userId, { userId: PSEUDONYM, tieIndex: 0, keepsEvents: true });

/** Delivers the records at these offsets, by default each once and in order. */
function play(rules, records, offsets = records.keys(), state = emptyShard()) {
  const players = new ShardPlayers(rules);
  const refused = [];

  for (const offset of offsets) {
    const outcome = applyRecord(state, records[offset], offset);
    remember(state, outcome, offset);
    if (outcome.isRefused) refused.push(offset);
    for (const change of outcome.changes) players.apply(change);
  }

  const ranked = [...players.byId].filter(([, { listed }]) => listed);
  const totals = ranked.map(([userId, { player }]) => [userId, rankedScore(player).score]);
  return { state, players, refused, totals: Object.fromEntries(totals) };
}

const player = fc.constantFrom("ana", "bo");
const id = fc.constantFrom("c1", "c2", "c3");
const record = fc.oneof(
  fc.tuple(player, fc.nat(9), fc.nat(9)).map((args) => scores(...args)),
  fc.tuple(id, player, fc.nat(9)).map((args) => replace(...args)),
  fc
    .tuple(id, fc.constantFrom("remove", "hide", "restore"), player)
    .map(([id, list, userId]) => correction(id, { [list]: [userId] })),
  fc.record({ type: fc.constant("ban"), userId: player, banStamp: fc.nat(5) }),
  player.map((userId) => erase(userId)),
  fc.constant({ type: "seal" }),
);

test("records that are delivered again, from anywhere to anywhere, change nothing", () => {
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), fc.nat(), fc.nat(), (records, from, count) => {
      const once = [...records.keys()];
      const again = once.slice(from % once.length).slice(0, 1 + (count % once.length));

      expect(play(rulesOf(), records, [...once, ...again])).toEqual(play(rulesOf(), records));
    }),
    { numRuns: 500 },
  );
});

test("an erasure that is delivered again does not take a score that was set after it", () => {
  const records = [erase("ana"), replace("c1", "ana", 5)];

  expect(play(rulesOf(), records, [0, 1, 0, 1]).totals).toEqual({ ana: 5 });
});

test("a correction counts once, however often it is logged", () => {
  const records = [replace("c1", "ana", 5), replace("c2", "ana", 7), replace("c1", "ana", 5)];

  expect(play(rulesOf(), records).totals).toEqual({ ana: 7 });
});

test("a frozen shard refuses scores, and still erases", () => {
  const records = [scores("ana", 1), { type: "seal" }, replace("c1", "ana", 5), erase("ana")];
  const frozen = { ...emptyShard(), frozen: 1 };

  expect(applyRecord(frozen, records[3], 3).changes).toMatchObject([{ kind: "erase" }]);
  expect(play(rulesOf(), records, records.keys(), frozen)).toMatchObject({
    refused: [0, 2],
    state: { sealed: 0, appliedOffset: 3 },
  });
});

test("restore brings back a player whose ban was lifted, unless a later ban has arrived", () => {
  const ban = (offset) => ({ type: "ban", userId: "ana", banStamp: banStampOf(offset, true) });
  const liftedBans = [{ userId: "ana", banStamp: banStampOf(2, false) }];
  const restore = correction("c1", { restore: ["ana"], liftedBans });

  expect(play(rulesOf(), [scores("ana", 1), ban(1), restore]).totals).toEqual({ ana: 1 });
  expect(play(rulesOf(), [scores("ana", 1), ban(3), restore]).totals).toEqual({});
});

test("a fold that the shard has had whole cannot bring an erased player back", () => {
  const records = [fold("a", 1, "ana", 9), foldEnd("a", 1), erase("ana"), fold("a", 1, "ana", 9)];

  expect(play(SEASON, records).players.byId.size).toBe(0);
});

test("only a repair adds a withdrawal to a fold that is whole", () => {
  const records = [fold("a", 1, "ana", 9), foldEnd("a", 2)];
  const late = fold("a", 2, "ana", null);

  expect(play(SEASON, [...records, late]).totals).toEqual({ ana: 9 });
  expect(play(SEASON, [...records, { ...late, isRepair: true }]).totals).toEqual({});
});

test("a pseudonym holds no rank in a season that the player was deleted from", () => {
  const records = [fold("a", 1, "ana", 9), erase("ana"), fold("a", 2, PSEUDONYM, 9)];

  expect(play(SEASON, records).totals).toEqual({});
});

test("a pseudonym follows its source rounds, whether their revisions come before or after the erasure", () => {
  const revision = fc.tuple(fc.constantFrom("a", "b", "c"), fc.option(fc.nat(9)));

  fc.assert(
    fc.property(fc.array(revision), fc.nat(), fc.constantFrom(null, 2), (revisions, at, bestOf) => {
      const records = revisions.map(([source, score], i) => fold(source, i + 2, PSEUDONYM, score));
      records.splice(at % (records.length + 1), 0, rename("ana"));
      const played = [fold("a", 1, "ana", 4), fold("b", 1, "ana", 6), ...records];
      const { totals, players } = play({ ...SEASON, bestOf }, played);

      const latest = new Map([["a", 4], ["b", 6], ...revisions]);
      const terms = [...latest.values()].filter((score) => score !== null).sort((a, b) => b - a);
      const total = terms.slice(0, bestOf ?? 3).reduce((sum, score) => sum + score, 0);

      expect(totals).toEqual(terms.length > 0 ? { [PSEUDONYM]: total } : {});
      const { player, events } = players.byId.get(PSEUDONYM);
      for (const score of [player.counted, ...events.values()])
        expect(score?.attributes ?? null).toBeNull();
    }),
    { numRuns: 500 },
  );
});
