import { rankedScore, rulesSchema, shardOf } from "@laurel/shared/ranking";
import { groupBy, upTo } from "@laurel/shared/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyRecord, emptyShard, remember } from "../shard/apply-record.ts";
import { ShardPlayers } from "../shard/shard-players.ts";
import { holdsTerms, isCurrent, NO_PASS, planPass } from "./progress.ts";

const USERS = ["a", "b", "c", "d", "e"];
const [SOURCE_SHARDS, SEASON_SHARDS] = [2, 3];

class SourceRound {
  /** Null for a player who has lost their rank. */
  entries = new Map();
  spans = [];
  shards = upTo(SOURCE_SHARDS).map((shard) => {
    return { shard, changedOffset: -1, erasedOffset: -1, lostLogs: 0 };
  });
  isSettled = false;

  change(userId, entry, isKept) {
    const shard = this.shards[shardOf(userId, SOURCE_SHARDS)];
    const [from, to] = [shard.changedOffset, (shard.changedOffset += 2)];
    this.entries.set(userId, entry);
    if (isKept) this.spans.push({ shard: shard.shard, from, to, players: 1, userId, entry });
  }
}

/** A live season, its source rounds, and senders who may stall or die at any record. */
class Story {
  sources = { r1: new SourceRound(), r2: new SourceRound() };
  states = upTo(SEASON_SHARDS).map(emptyShard);
  log = [];
  /** For each sender, the records that it has yet to log. */
  senders = [];
  clock = 0;

  constructor(rules) {
    this.players = new ShardPlayers(rules);
  }

  append(record) {
    const [state, offset] = [this.states[record.shard], this.log.push(record)];
    const outcome = applyRecord(state, record, offset);
    remember(state, outcome, offset);
    for (const change of outcome.changes) this.players.apply(change);
  }

  had = (source) => this.states.map(({ liveFolds }) => liveFolds.get(source) ?? NO_PASS);

  recordsOf(entries, part, end) {
    const parts = Array.from(entries, ([id, entry]) => ({
      ...part(shardOf(id, SEASON_SHARDS)),
      scores: entry ? [[id, entry.score, entry.finishedAt]] : [],
      withdraw: entry ? [] : [id],
    }));
    return [...parts, ...upTo(SEASON_SHARDS).map(end)];
  }

  passOf(source) {
    const { shards, spans: kept, entries } = this.sources[source];
    const { had, offsets, spans } = planPass(this.had(source), shards, kept);
    const pass = ++this.clock;
    const names = (shard) => ({ shard, source, pass, after: had[shard].ended });

    return this.recordsOf(
      spans ? new Map(spans.map(({ userId, entry }) => [userId, entry])) : entries,
      (shard) => ({ type: "live-fold", ...names(shard) }),
      (shard) => ({ type: "live-end", ...names(shard), offsets }),
    );
  }

  play({ source, userId, entry, isKept }) {
    if (!this.sources[source].isSettled) this.sources[source].change(userId, entry, isKept);
  }

  begin({ source }) {
    this.senders.push(this.passOf(source));
  }

  send({ pick, count }) {
    const records = this.senders[pick % this.senders.length] ?? [];
    for (const record of records.splice(0, count)) this.append(record);
  }

  redeliver({ pick }) {
    if (this.log.length > 0) this.append(this.log[pick % this.log.length]);
  }

  settle({ source }) {
    this.sources[source].isSettled = true;
    const records = this.recordsOf(
      this.sources[source].entries,
      (shard) => ({ type: "fold", shard, source, version: 1 }),
      (shard) => ({ type: "fold-end", shard, source, version: 1 }),
    );
    for (const record of records) this.append(record);
  }

  /** What the task does when nothing disturbs it. A gap in the changes takes a second pass. */
  catchUp() {
    for (const [source, { shards, isSettled }] of Object.entries(this.sources)) {
      for (let passes = 0; !isSettled && !isCurrent(this.had(source), shards); passes++) {
        expect(passes).toBeLessThan(2);
        for (const record of this.passOf(source)) this.append(record);
      }
    }
  }

  totals() {
    const ranked = [...this.players.byId].filter(([, { player }]) => rankedScore(player));
    return new Map(ranked.map(([userId, { player }]) => [userId, player.counted.score]));
  }

  recount(keep) {
    const results = Object.values(this.sources).flatMap(({ entries }) => [...entries]);
    const byPlayer = groupBy(
      results.filter(([, entry]) => entry),
      ([userId]) => userId,
    );
    const combine = keep === "sum" ? (a, b) => a + b : (a, b) => Math.max(a, b);
    return new Map(
      [...byPlayer].map(([id, own]) => [id, own.map(([, e]) => e.score).reduce(combine)]),
    );
  }
}

const source = fc.constantFrom("r1", "r2");
const entry = fc.option(
  fc.record({ score: fc.integer({ min: -3, max: 9 }), finishedAt: fc.nat(3) }),
);
const isKept = fc.nat(9).map((n) => n !== 5);
const stepOf = (weight, kind, fields) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const step = fc.oneof(
  stepOf(12, "play", { source, userId: fc.constantFrom(...USERS), entry, isKept }),
  stepOf(6, "begin", { source }),
  stepOf(9, "send", { pick: fc.nat(), count: fc.integer({ min: 1, max: 9 }) }),
  stepOf(3, "redeliver", { pick: fc.nat() }),
  stepOf(2, "catchUp", {}),
  stepOf(1, "settle", { source }),
);

function rulesFor(keep) {
  return rulesSchema.parse({
    ...{ order: "desc", decimals: 0, subscoreOrder: null, ties: "earliest", keep },
    ...{ shards: SEASON_SHARDS, derived: true, live: true },
  });
}

test("after any play, and passes that stall, race or repeat, a live season equals a recount", () => {
  const steps = fc.array(step, { maxLength: 40, size: "max" });

  fc.assert(
    fc.property(fc.constantFrom("sum", "best"), steps, (keep, steps) => {
      const story = new Story(rulesFor(keep));
      for (const each of steps) story[each.kind](each);

      story.catchUp();
      expect(story.totals()).toEqual(story.recount(keep));

      for (const source of ["r1", "r2"]) story.settle({ source });
      for (const record of story.senders.flat()) story.append(record);
      expect(story.totals()).toEqual(story.recount(keep));
    }),
    { numRuns: 300 },
  );
});

test("a pass sends only what has changed, unless some of that was not kept", () => {
  const story = new Story(rulesFor("sum"));
  const play = (userId, isKept) =>
    story.play({ source: "r1", userId, entry: { score: 1, finishedAt: 1 }, isKept });
  const named = () => story.passOf("r1").flatMap(({ scores = [] }) => scores.map(([id]) => id));

  play("a", true);
  expect(story.had("r1").some(holdsTerms)).toBe(false);
  story.catchUp();
  expect(story.had("r1").every(holdsTerms)).toBe(true);

  play("b", true);
  expect(named()).toEqual(["b"]);
  story.catchUp();

  play("c", false);
  expect(named()).toEqual(["a", "b", "c"]);
});

test("a later step of a pass wins, even with a worse and later score, and in any order", () => {
  const stepOf = (step, score) => {
    const scores = [["a", score, step]];
    return {
      type: "live-fold",
      shard: 0,
      source: "r1",
      pass: 5,
      after: 0,
      step,
      scores,
      withdraw: [],
    };
  };
  const story = new Story(rulesFor("best"));
  for (const record of [stepOf(0, 9), stepOf(1, 2), stepOf(0, 9)]) story.append(record);

  expect(story.totals()).toEqual(new Map([["a", 2]]));
});
