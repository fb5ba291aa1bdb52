import { banAfter, shardRecordSchema } from "@laurel/shared/log";
import { rulesForRound, rulesSchema } from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stampOnceSettled } from "../players/ban-reach.ts";
import { applyRecord, emptyShard, remember } from "../shard/apply-record.ts";
import { countChange, noCounts } from "../shard/effects.ts";
import { NO_EXTENT, storedExtentOf, widen } from "../shard/extent.ts";
import { ShardPlayers } from "../shard/shard-players.ts";
import { ShardHistory } from "./shard-history.ts";

const PLAIN = { order: "desc", decimals: 0, subscoreOrder: null, ties: "earliest", shards: 1 };
const rulesOf = (keep) => rulesForRound(rulesSchema.parse({ ...PLAIN, keep, derived: false }));
const HEADER = { incarnation: "i", roundId: "r", shard: 0, at: 20 };

const correction = (id, lists) => {
  return {
    type: "correction",
    id,
    reason: "",
    scores: [],
    remove: [],
    hide: [],
    restore: [],
    ...lists,
  };
};

function play(rules, records) {
  const [state, players] = [emptyShard(), new ShardPlayers(rules)];
  for (const [offset, record] of records.entries()) {
    const outcome = applyRecord(state, { ...HEADER, ...record }, offset);
    remember(state, outcome, offset);
    for (const change of outcome.changes) players.apply(change);
  }
  return { state, players };
}

/** A void leaves a term that it took as one below all versions, and a pseudonym's row. */
function withoutLeftovers(players) {
  for (const { player, events } of players.byId.values()) {
    player.tieIndex = null;
    for (const [id, { version }] of events ?? []) if (version < 0) events.delete(id);
  }
  return players;
}

/** Does what settlement does for a void, while `meanwhile` gets in just before each of its records. */
async function carryOut(rules, log, id, filter, meanwhile, resultBytes) {
  const history = new ShardHistory(rules);
  let read = 0;
  const follow = () =>
    history.add(
      log
        .slice(read)
        .map((r) => ({ record: shardRecordSchema.parse({ ...HEADER, ...r }), offset: read++ })),
    );

  log.push({ type: "void", id, filter });
  await follow();
  const taken = [];

  for await (const rework of history.reworks()) {
    taken.push(...rework.takenBy(id));
    for (let changes; (changes = rework.nextResults(resultBytes)).length > 0; await follow()) {
      const results = { type: "void-results", id, step: history.state.voidStep, changes };
      log.push(...meanwhile.splice(0, 1), results, ...meanwhile.splice(0, 1), results);
    }
  }
  log.push({ type: "void-end", id, step: history.state.voidStep }, ...meanwhile);
  return taken;
}

const player = fc.constantFrom("ana", "bo", "cy");
const pseudonym = `erased:${"0".repeat(24)}`;
const time = fc.integer({ min: 1, max: 9 });
const build = fc.constantFrom(null, '{"build":1}', '{"build":"1"}', '{"build":2}');
const score = fc.tuple(
  player,
  fc.nat(5),
  time,
  build,
  fc.constant(0),
  fc.nat(1),
  fc.constantFrom("a", "b", "c"),
);
const named = fc.constantFrom("ana", "bo", "cy", pseudonym);
const record = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.array(score, { maxLength: 3 }).map((scores) => ({ type: "scores", scores })),
  },
  fc
    .tuple(fc.uuid(), fc.constantFrom("remove", "hide", "restore"), named)
    .map(([id, list, userId]) => correction(id, { [list]: [userId] })),
  fc.tuple(fc.uuid(), player, fc.nat(5), fc.option(time)).map(([id, userId, score, finishedAt]) =>
    correction(id, {
      scores: [{ userId, score, subscore: 0, finishedAt, attributes: null, banStamp: 0 }],
    }),
  ),
  fc.record({
    type: fc.constant("ban"),
    userId: player,
    banStamp: fc.nat(3),
    reason: fc.constant(null),
  }),
  fc
    .constantFrom(null, {
      userId: pseudonym,
      score: 0,
      subscore: 0,
      finishedAt: 0,
      tieIndex: 0,
      tied: false,
    })
    .map((place) => ({ type: "erase", userId: "cy", pseudonym: place })),
);
const records = fc.array(record, { maxLength: 12 });
const filter = fc.record({
  from: fc.nat(5),
  to: fc.integer({ min: 4, max: 10 }),
  where: fc.constantFrom([], [["build", 1]]),
  userIds: fc.option(fc.subarray(["ana", "bo"]), { freq: 2 }),
});

function isTaken({ from, to, where, userIds }, [userId, , finishedAt, attributes]) {
  const hasBuild = where.length === 0 || /1/.test(attributes ?? "");
  return from <= finishedAt && finishedAt < to && hasBuild && (userIds?.includes(userId) ?? true);
}

/** A pseudonym is given once, and a correction can name it only after that. */
function isPossible(log) {
  const given = log.findIndex((each) => each.pseudonym);
  const used = log.findIndex(
    (each) => each.type === "correction" && JSON.stringify(each).includes(pseudonym),
  );
  const isGivenOnce = given === log.findLastIndex((each) => each.pseudonym);
  return isGivenOnce && (used < 0 || (given >= 0 && given < used));
}

test("a voided shard equals one that never got those scores, whatever comes meanwhile", async () => {
  const voids = fc.array(fc.record({ filter, meanwhile: records }), { minLength: 1, maxLength: 2 });
  const rules = fc.constantFrom("best", "latest", "sum").map(rulesOf);

  await fc.assert(
    fc.asyncProperty(
      rules,
      records,
      voids,
      fc.constantFrom(1, 9999),
      async (rules, first, voids, bytes) => {
        const sent = [...first, ...voids.flatMap(({ meanwhile }) => meanwhile)];
        fc.pre(isPossible(sent));

        const log = [...first];
        for (const [index, { filter, meanwhile }] of voids.entries()) {
          await carryOut(rules, log, `v${index}`, filter, [...meanwhile], bytes);
        }

        const isKept = (packed) => !voids.some(({ filter }) => isTaken(filter, packed));
        const never = sent.map((r) =>
          r.type === "scores" ? { ...r, scores: r.scores.filter(isKept) } : r,
        );
        const { state, players } = play(rules, log);

        expect(
          withoutLeftovers(players).differences(withoutLeftovers(play(rules, never).players)),
        ).toEqual([]);
        expect(state.voids.map(({ isOpen }) => isOpen)).not.toContain(true);
      },
    ),
    { numRuns: 500 },
  );
});

const EVERYTHING = { from: 0, to: 10, where: [], userIds: null };

test("a void counts a score once, and not at all if an earlier void took it", async () => {
  const scores = {
    type: "scores",
    scores: [
      ["ana", 5, 1],
      ["ana", 6, 2],
      ["bo", 7, 1],
    ],
  };
  const [rules, log] = [rulesOf("best"), [scores, scores]];

  const ofBo = await carryOut(rules, log, "first", { ...EVERYTHING, userIds: ["bo"] }, [], 999);
  expect(ofBo).toEqual([["bo", 1]]);
  expect(await carryOut(rules, log, "second", EVERYTHING, [], 999)).toEqual([["ana", 2]]);
});

test("an erasure takes a player out of a shard's voids, and they come back as a new player", () => {
  const { state, players } = play(rulesOf("best"), [
    { type: "void", id: "v", filter: { ...EVERYTHING, userIds: ["ana"] } },
    { type: "erase", userId: "ana", pseudonym: null },
    {
      type: "scores",
      scores: [
        ["ana", 5, 1],
        ["bo", 4, 1],
      ],
    },
  ]);
  expect(state.voids[0].filter.userIds).toEqual([]);
  expect([...players.byId.keys()]).toEqual(["ana", "bo"]);
});

test("an extent covers every offset in few spans, and is unknown if it missed a record", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1, maxLength: 60, size: "max" }),
      (gaps) => {
        let last = -1;
        const offsets = gaps.map((gap) => (last += gap));
        const extent = offsets.reduce((wider, offset) => widen(wider, offset, []), NO_EXTENT);
        const storedExtent = JSON.stringify(extent);

        expect(extent.offsets.length).toBeLessThanOrEqual(12);
        expect(
          offsets.filter((at) => !extent.offsets.some(([a, b]) => a <= at && at <= b)),
        ).toEqual([]);
        expect(storedExtentOf({ storedExtent, appliedOffset: last })).toEqual(extent);
        expect(storedExtentOf({ storedExtent, appliedOffset: last + 1 })).toBeNull();
      },
    ),
  );
});

test("a correction counts what it changed", () => {
  const { state, players } = play(rulesOf("best"), [
    { type: "scores", scores: ["a", "b", "c", "d", "e"].map((userId) => [userId, 5, 1]) },
  ]);
  const set = (userId, score) => ({
    userId,
    score,
    subscore: 0,
    finishedAt: null,
    attributes: null,
    banStamp: 0,
  });
  const lists = {
    scores: [set("a", 5), set("b", 6)],
    remove: ["c", "typo"],
    hide: ["d", "nobody"],
    restore: ["e"],
  };

  const counts = noCounts();
  for (const change of applyRecord(state, correction("c", lists), 1).changes) {
    const before = players.rowsOf(change.userId).player;
    players.apply(change);
    countChange(rulesOf("best"), counts, change.kind, before, players.rowsOf(change.userId).player);
  }
  expect(counts).toEqual({ replaced: 1, removed: 1, hidden: 1, restored: 0 });
});

test("lifting one ban leaves another only in the settled rounds that it holds in", () => {
  const round = { createdAt: 0, endsAt: 100, closesAt: 110 };
  const lifted = { stamp: 8, since: null, at: 300 };
  const beside = (other) => stampOnceSettled([lifted, { stamp: 5, ...other }], round);

  expect(beside({ since: null, at: 200 })).toBe(8);
  expect(beside({ since: 100, at: 200 })).toBe(8);
  expect(beside({ since: 99, at: 200 })).toBe(9);
  expect(beside({ since: null, at: 105 })).toBe(9);
});

test("lifting one ban leaves an expired one in the rounds that it reached", () => {
  const round = { createdAt: 0, endsAt: 100, closesAt: 110 };
  const lifted = { stamp: 20, since: null, expiresAt: null, at: 300 };
  const besideExpired = (since, expiresAt) => {
    const ban = banAfter(undefined, { type: "ban", state: "banned", at: 50, since, expiresAt }, 1);
    const expired = banAfter(ban, { type: "ban-step", step: "expired", at: 50 }, 2);
    return stampOnceSettled([lifted, expired], round);
  };

  expect(besideExpired(0, 200)).toBe(21);
  expect(besideExpired(0, 105)).toBe(20);
  expect(besideExpired(null, 200)).toBe(20);
});
