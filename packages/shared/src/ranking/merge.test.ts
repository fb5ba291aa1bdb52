import fc from "fast-check";
import { expect, test } from "vitest";
import {
  banStampOf,
  combineBanStamps,
  mergeChanges,
  newPlayer,
  rankedScore,
  recount,
  scoreLimit,
} from "./index.ts";

const MAX = Number.MAX_SAFE_INTEGER;

const orNone = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const fewResults = orNone(fc.integer({ min: 1, max: 3 }));

const rulesOf = (keep, derived = false) =>
  fc.record({
    zeroKeepsTime: fc.constantFrom(true, true, undefined),
    bestOf: derived && keep === "sum" ? fewResults : fc.constant(null),
    minRounds: derived ? fewResults : fc.constant(null),
    order: fc.constantFrom("asc", "desc"),
    subscoreOrder: fc.constantFrom(null, "asc", "desc"),
    decimals: fc.constantFrom(0, 2),
    keep: fc.constant(keep),
    derived: fc.constant(derived),
    segments: fc.constant([]),
  });

// Zero is common, so that results worth nothing, and totals that cancel out, are too.
const small = fc.constantFrom(0, 0, 0, 1, -1, 2, -2, 3);
const posted = (score = small) =>
  fc.record({
    kind: fc.constant("score"),
    score,
    subscore: small,
    finishedAt: fc.nat(4),
    version: fc.nat(2),
    attributes: fc.constantFrom(null, '{"a":1}', '{"b":2}'),
    eventId: fc.constantFrom("w", "x", "y", "z"),
    banStamp: fc.constant(0),
  });

/** Merges batch by batch as settlement does, handing over only the events that a batch names. */
function settle(rules, batches) {
  let player = newPlayer("p");
  const events = new Map();

  for (const changes of batches) {
    const named = changes.flatMap((change) => events.get(change.eventId) ?? []);
    const merged = mergeChanges(rules, player, changes, named);
    for (const [id, event] of merged.events ?? []) events.set(id, event);

    player = merged.player;
    if (merged.needsRecount) player.counted = recount(rules, player, [...events.values()]);
  }
  return player;
}

const resultOf = (score) =>
  score && [score.score, score.subscore, score.finishedAt, score.attributes];

function sortedBy(items, keysOf) {
  const compare = (a, b) =>
    a.map((key, i) => Number(key > b[i]) - Number(key < b[i])).find(Boolean) ?? 0;
  return items.toSorted((a, b) => compare(keysOf(a), keysOf(b)));
}

const firstBy = (items, keysOf) => sortedBy(items, keysOf)[0] ?? null;

const sign = (order) => ({ asc: 1, desc: -1 })[order] ?? 0;
const attributesFirst = (s) => -[null, '{"a":1}', '{"b":2}'].indexOf(s.attributes);
const bestKeys = (rules, s) => [
  sign(rules.order) * s.score,
  sign(rules.subscoreOrder) * s.subscore,
  s.finishedAt,
  attributesFirst(s),
];

/** The contract's table of which score counts, written plainly. */
function model(rules, scores) {
  const best = (s) => [...bestKeys(rules, s), -s.version, -s.subscore];
  if (rules.keep === "latest")
    return firstBy(scores, (s) => [-s.version, -s.finishedAt, ...best(s)]);
  if (rules.keep === "best" && !rules.derived) return firstBy(scores, best);

  const events = [...new Set(scores.map((s) => s.eventId))]
    .map((id) => scores.filter((s) => s.eventId === id))
    .map((copies) =>
      firstBy(copies, (s) => [-s.version, s.kind === "withdraw", s.finishedAt, ...best(s)]),
    )
    .filter((s) => s.kind !== "withdraw");
  if (events.length < (rules.minRounds ?? 1)) return null;
  if (rules.keep === "best") return firstBy(events, (s) => [...bestKeys(rules, s), -s.subscore]);

  const bestFirst = sortedBy(events, (s) => [...bestKeys(rules, s), -s.subscore]);
  const terms = bestFirst.slice(0, rules.bestOf ?? Infinity);
  const worthAnything = terms.filter((s) => s.score || s.subscore || !rules.zeroKeepsTime);
  const timed =
    firstBy(worthAnything, (s) => [-s.finishedAt]) ?? firstBy(terms, (s) => [s.finishedAt]);

  const limit = scoreLimit(rules.decimals);
  const sum = (field) => Number(terms.reduce((total, s) => total + BigInt(s[field]), 0n));
  const latest = firstBy(events, (s) => [-s.finishedAt, attributesFirst(s)]);
  return {
    finishedAt: timed.finishedAt,
    attributes: latest.attributes,
    score: Math.max(-limit, Math.min(limit, sum("score"))),
    subscore: sum("subscore"),
  };
}

const batchesOf = (change) => fc.array(fc.array(change, { maxLength: 4 }), { maxLength: 6 });

function expectModel(rulesArbitrary, change) {
  fc.assert(
    fc.property(rulesArbitrary, batchesOf(change), (rules, batches) => {
      const expected = resultOf(model(rules, batches.flat()));

      expect(resultOf(settle(rules, batches).counted)).toEqual(expected);
      expect(resultOf(settle(rules, [...batches.toReversed(), batches.flat()]).counted)).toEqual(
        expected,
      );
    }),
    { numRuns: 1500 },
  );
}

test.each(["best", "latest", "sum"])(
  "under %s, any order, batching or repeat of scores gives the model's",
  (keep) => {
    expectModel(rulesOf(keep), posted());
  },
);

test("a sum that passes the limit shows as the limit, and comes back exactly", () => {
  const exact = rulesOf("sum").map((rules) => ({ ...rules, decimals: 0 }));
  expectModel(exact, posted(fc.constantFrom(MAX, -MAX, MAX - 1, 1, -1)));
  expectModel(
    rulesOf("sum"),
    posted(fc.constantFrom(999_999_999_999_999, -999_999_999_999_999, 1)),
  );
});

test.each(["sum", "best"])(
  "a season by %s follows revisions and withdrawals in any order",
  (keep) => {
    const withdrawal = fc.record({
      kind: fc.constant("withdraw"),
      eventId: fc.constantFrom("x", "y"),
      version: fc.nat(3),
    });
    expectModel(rulesOf(keep, true), fc.oneof(posted(), withdrawal));
  },
);

test.each(["best", "latest", "sum"])(
  "under %s, a removal drops what came before, even when it is sent again",
  (keep) => {
    fc.assert(
      fc.property(rulesOf(keep), fc.array(posted()), fc.array(posted()), (rules, before, after) => {
        const cutoff = Math.max(...before.map((s) => s.finishedAt));
        const later = after.map((s) => ({ ...s, finishedAt: s.finishedAt + 2 }));
        const player = settle(rules, [before, [{ kind: "remove" }], before, later]);
        const isRetry = (s) =>
          keep === "sum" && before.some((b) => b.eventId === s.eventId && b.version >= s.version);
        const counting = later.filter((s) => s.finishedAt > cutoff && !isRetry(s));

        expect(resultOf(player.counted)).toEqual(resultOf(model(rules, counting)));
      }),
      { numRuns: 1000 },
    );
  },
);

const plain = { order: "desc", subscoreOrder: null, decimals: 0, derived: false, segments: [] };
const scored = (score, finishedAt, more = {}) => ({
  kind: "score",
  score,
  finishedAt,
  subscore: 0,
  version: 0,
  attributes: null,
  eventId: `e${finishedAt}`,
  banStamp: 0,
  ...more,
});
const replace = {
  kind: "replace",
  score: 10,
  subscore: 0,
  finishedAt: null,
  attributes: null,
  banStamp: 0,
  acceptedAt: 99,
};

test.each([
  ["best", 10],
  ["latest", 3],
  ["sum", 13],
])("under %s, a later score meets a replaced one as usual", (keep, expected) => {
  const cheat = scored(9999, 1, { version: 50, attributes: '{"a":1}' });
  const corrected = [[cheat], [replace], [cheat]];

  expect(resultOf(settle({ ...plain, keep }, corrected).counted)).toEqual([10, 0, 1, '{"a":1}']);
  expect(settle({ ...plain, keep }, [...corrected, [scored(3, 2)]]).counted.score).toBe(expected);
});

const summing = { ...plain, keep: "sum", zeroKeepsTime: true };

test("a result worth nothing moves a total's time only in a round made by 0.1.0", () => {
  const played = [[scored(100, 1)], [scored(0, 3, { attributes: '{"a":1}' })]];

  expect(resultOf(settle(summing, played).counted)).toEqual([100, 0, 1, '{"a":1}']);
  expect(settle({ ...plain, keep: "sum" }, played).counted.finishedAt).toBe(3);
});

test("a total that a correction set is one more term of the sum", () => {
  const correction = fc.record({ score: small, finishedAt: fc.nat(6) });

  fc.assert(
    fc.property(rulesOf("sum"), correction, batchesOf(posted()), (rules, total, after) => {
      const before = [[scored(7, -1)], [{ ...replace, ...total }]];
      const terms = [scored(total.score, total.finishedAt, { eventId: "total" }), ...after.flat()];

      expect(resultOf(settle(rules, [...before, ...after]).counted)).toEqual(
        resultOf(model(rules, terms)),
      );
    }),
    { numRuns: 500 },
  );
});

test("a sum reads no other event for results in order of time, their repeats, or new amounts", () => {
  const amounts = fc.array(fc.tuple(small, fc.constantFrom(null, '{"a":1}', '{"b":2}')));

  fc.assert(
    fc.property(amounts, (played) => {
      const results = played.map(([score, attributes], time) =>
        scored(score, time, { attributes }),
      );
      const revised = results.map((s) => ({ ...s, score: s.score * 2, version: 1 }));

      const merged = mergeChanges(summing, newPlayer("p"), [...results, ...results, ...revised]);
      expect(merged.needsRecount).toBe(false);
    }),
  );
});

test("a hidden player keeps scoring, and shows again when restored", () => {
  const rules = { ...plain, keep: "best" };
  const hidden = [[scored(1, 1)], [{ kind: "hide" }], [scored(5, 2)]];

  expect(rankedScore(settle(rules, hidden))).toBeNull();
  expect(rankedScore(settle(rules, [...hidden, [{ kind: "restore" }]])).score).toBe(5);
});

test("the last ban or lifting in the log decides, in whatever order their stamps arrive", () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(fc.nat(50), fc.boolean()), {
        minLength: 1,
        selector: ([offset]) => offset,
      }),
      (bans) => {
        const changes = bans.map(([offset, banned]) => ({
          kind: "ban",
          banStamp: banStampOf(offset, banned),
        }));
        const [, isBanned] = firstBy(bans, ([offset]) => [-offset]);

        expect(
          rankedScore(settle({ ...plain, keep: "best" }, [changes, [scored(1, 1)]])) === null,
        ).toBe(isBanned);
      },
    ),
  );
});

test("lifting a season's own ban leaves its source's ban in force", () => {
  expect(combineBanStamps([banStampOf(3, true), banStampOf(8, false)])).toBe(banStampOf(8, true));
});
