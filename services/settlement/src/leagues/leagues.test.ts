// Plays many weeks through the rules that settlement uses, beside a plain model that shares none.
import { packCarried } from "@laurel/shared/log";
import {
  divisionAfter,
  divisionOf,
  isSameNext,
  outcomeOf,
  rulesSchema,
  shardOf,
  takesCarry,
} from "@laurel/shared/ranking";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyRecord, emptyShard, remember } from "../shard/apply-record.ts";
import { seatingOf } from "../shard/seating.ts";
import { ShardPlayers } from "../shard/shard-players.ts";
import { isCarriedOn, isEveryonePlaced, placingStep } from "./placing-step.ts";

const USERS = Array.from({ length: 14 }, (_, index) => `u${index}`);
const PLAIN = { order: "desc", decimals: 0, subscoreOrder: null, ties: "shared", keep: "best" };
const LEAGUE = { divisions: ["a", "b", "c"], cohortSize: 10, promote: 3, relegate: 2 };

/** Stands for the order of a hash: any order will do that is not the one of arrival or score. */
const byHash = (a, b) => shardOf(a, 997) - shardOf(b, 997);
const isWaiting = (player) => player.lastFinishedAt !== null && player.cohort === undefined;
const byScore = (a, b) => b.score - a.score || (a.userId < b.userId ? -1 : 1);

/** One round's shards, and the records that tasks and gateways send them. */
class Week {
  result = null;
  revisions = [];
  places = new Map();
  sent = [];

  constructor(league, shards, before, derived = false) {
    this.before = before;
    this.rules = rulesSchema.parse({ ...PLAIN, shards, derived, league });
    this.shards = Array.from({ length: shards }, emptyShard);
    this.players = this.shards.map(
      (state, shard) => new ShardPlayers(this.rules, seatingOf(this.rules, shard, state)),
    );
  }

  get rows() {
    return this.players.flatMap(({ byId }) => [...byId.values()]);
  }

  seat(userId) {
    return this.players[shardOf(userId, this.rules.shards)].byId.get(userId)?.player ?? {};
  }

  /** Every record is delivered twice. */
  log(shard, record) {
    const state = this.shards[shard];
    for (const offset of [state.appliedOffset + 1, state.appliedOffset + 1]) {
      const outcome = applyRecord(state, record, offset);
      remember(state, outcome, offset);
      for (const change of outcome.changes) this.players[shard].apply(change);
    }
  }

  logFor(userId, record) {
    this.log(shardOf(userId, this.rules.shards), record);
  }

  send(shard, record) {
    this.sent.push([shard, record]);
    this.log(shard, record);
  }

  /** What the task does, with each player in a record of their own. */
  place() {
    const waiting = () => this.rows.filter(({ player }) => isWaiting(player));
    const inOrder = () =>
      waiting()
        .map(({ player }) => player.userId)
        .sort(byHash);
    const sendFor = (userId, record) => this.send(shardOf(userId, this.rules.shards), record);
    const { before } = this;
    const left = (id) =>
      before && divisionAfter(before.rules.league, before.seat(id), before.places.get(id));

    const { kind, version } = placingStep(this, before);
    if (kind === "carry") {
      const carry = (id) => ({ type: "carry", version, players: [packCarried(id, left(id))] });
      for (const id of this.shards[0].league?.ended ? [] : inOrder()) {
        sendFor(id, { ...carry(id), seats: true });
      }
      for (const id of USERS) {
        const seat = this.seat(id);
        if (takesCarry(seat) && !isSameNext(seat.next, left(id))) sendFor(id, carry(id));
      }
      this.shards.forEach((_, shard) => this.send(shard, { type: "carry-end", version }));
    } else if (kind === "seat") {
      for (const id of inOrder()) sendFor(id, { type: "seat", userIds: [id] });
      this.shards.forEach(({ league }, shard) =>
        this.send(shard, { type: "seat", userIds: [], answers: league.calls }),
      );
    } else return;
    this.place();
  }

  settle() {
    const ranked = this.rows
      .filter(({ listed }) => listed)
      .map(({ player }) => ({ ...player, score: player.counted.score }))
      .sort(byScore);

    this.places = new Map(
      ranked.map(({ userId, cohort }) => {
        const rivals = ranked.filter((each) => each.cohort === cohort).map((each) => each.userId);
        return [userId, { position: rivals.indexOf(userId) + 1, total: rivals.length }];
      }),
    );
    this.result = { revision: this.revisions.length + 1, archived: false };
    this.revisions.push(this.result);
  }
}

/** It looks back to a player's last round each time, where settlement carries a state forwards. */
class Model {
  weeks = [];
  assigned = [];

  constructor(league) {
    this.league = league;
  }

  start(shards) {
    this.weeks.push({ shards, cohorts: [], waiting: [], scores: new Map(), hidden: new Set() });
  }

  cohortOf(week, userId) {
    return this.weeks[week].cohorts.find(({ members }) => members.includes(userId));
  }

  assign(userId, division) {
    const week = this.weeks.length - 1;
    this.assigned.push({ userId, division, from: week + Number(!!this.cohortOf(week, userId)) });
  }

  divisionFor(week, userId) {
    const { divisions, cohortSize, promote, relegate, idleRounds } = this.league;
    const last = this.weeks.findLastIndex((_, at) => at < week && this.cohortOf(at, userId));
    const chosen = this.assigned.findLast(
      (each) => each.userId === userId && each.from > last && each.from <= week,
    );
    if (chosen || last < 0) return chosen?.division ?? 0;

    const { division, members } = this.cohortOf(last, userId);
    const ranked = this.weeks[last].published.filter((id) => members.includes(id));
    const at = ranked.indexOf(userId);
    const isUp = at >= 0 && at * cohortSize < promote * ranked.length;
    const isDown = at >= 0 && (ranked.length - at) * cohortSize <= relegate * ranked.length;

    const earned = Math.min(Math.max(division + isUp - isDown, 0), divisions.length - 1);
    return Math.max(earned - Math.floor((week - last - 1) / (idleRounds ?? Infinity)), 0);
  }

  score(week, userId, score) {
    const { scores, waiting } = this.weeks[week];
    if (!this.cohortOf(week, userId) && !waiting.includes(userId)) waiting.push(userId);
    scores.set(userId, score);
  }

  place(week) {
    const { cohorts, shards, waiting } = this.weeks[week];
    if (week > 0 && !this.weeks[week - 1].published) return;

    for (const userId of waiting.splice(0).sort(byHash)) {
      const [division, shard] = [this.divisionFor(week, userId), shardOf(userId, shards)];
      const filling = cohorts.findLast(
        (each) => each.division === division && each.shard === shard,
      );
      if (filling?.members.length < this.league.cohortSize) filling.members.push(userId);
      else cohorts.push({ division, shard, members: [userId] });
    }
  }

  settle(week) {
    const { scores, hidden } = this.weeks[week];
    const ranked = [...scores].filter(([id, score]) => score !== null && !hidden.has(id));
    this.weeks[week].published = ranked
      .map(([userId, score]) => ({ userId, score }))
      .sort(byScore)
      .map(({ userId }) => userId);
  }
}

const user = fc.constantFrom(...USERS);
const action = fc.oneof(
  { weight: 5, arbitrary: fc.record({ play: fc.shuffledSubarray(USERS), seed: fc.nat(99) }) },
  { weight: 3, arbitrary: fc.record({ start: fc.integer({ min: 1, max: 3 }) }) },
  { weight: 4, arbitrary: fc.record({ settle: fc.constant(true) }) },
  { weight: 2, arbitrary: fc.record({ replace: user, score: fc.nat(30), ago: fc.nat(3) }) },
  fc.record({ remove: user, ago: fc.nat(3) }),
  fc.record({ ban: user, isBanned: fc.boolean(), ago: fc.nat(3) }),
  fc.record({ assign: user, division: fc.nat(3) }),
  fc.record({ stalled: fc.nat(), ago: fc.nat(3) }),
);

const league = fc
  .record({
    divisions: fc.constant(["bronze", "silver", "gold", "diamond"]),
    cohortSize: fc.integer({ min: 2, max: 5 }),
    promote: fc.integer({ min: 1, max: 3 }),
    relegate: fc.nat(2),
    idleRounds: fc.constantFrom(null, 1, 2),
  })
  .filter(({ cohortSize, promote, relegate }) => promote + relegate <= cohortSize);

function playWeeks(league, actions) {
  const model = new Model(league);
  const weeks = [];
  const NO_LISTS = { type: "correction", at: 1, scores: [], remove: [], hide: [], restore: [] };
  let clock = 1;

  const placeAll = () =>
    weeks.forEach((week, index) => {
      week.place();
      model.place(index);
    });
  const settle = (index) => {
    expect(isEveryonePlaced(weeks[index])).toBe(true);
    weeks[index].settle();
    model.settle(index);
  };

  for (const act of [{ start: 2 }, ...actions]) {
    const index = Math.max(weeks.length - 1 - (act.ago ?? 0), 0);
    const week = weeks[index];
    const id = String(clock++);

    if (act.start) {
      weeks.push(new Week(league, act.start, weeks.at(-1)));
      model.start(act.start);
    } else if (act.play && !week.result) {
      act.play.forEach((userId, turn) => {
        const score = (act.seed * (turn + 3)) % 17;
        week.logFor(userId, { type: "scores", scores: [[userId, score, clock]] });
        model.score(index, userId, Math.max(score, model.weeks[index].scores.get(userId) ?? 0));
        model.place(index);
      });
    } else if (act.settle) {
      const oldest = weeks.findIndex(({ result }) => !result);
      if (oldest >= 0) settle(oldest);
    } else if (act.replace) {
      const { replace: userId, score } = act;
      const corrected = {
        userId,
        score,
        subscore: 0,
        finishedAt: 1,
        attributes: null,
        banStamp: 0,
      };
      week.logFor(userId, { ...NO_LISTS, id, scores: [corrected] });
      model.score(index, userId, score);
      model.place(index);
    } else if (act.remove) {
      week.logFor(act.remove, { ...NO_LISTS, id, remove: [act.remove] });
      model.weeks[index].scores.set(act.remove, null);
    } else if (act.ban) {
      week.logFor(act.ban, { type: "ban", userId: act.ban, banStamp: 2 * clock + act.isBanned });
      model.weeks[index].hidden[act.isBanned ? "add" : "delete"](act.ban);
    } else if (act.assign && !week.result) {
      week.logFor(act.assign, { type: "assign", players: [[act.assign, act.division]] });
      model.assign(act.assign, act.division);
    } else if ("stalled" in act && week.sent.length > 0) {
      week.log(...week.sent[act.stalled % week.sent.length]);
    }

    if (week?.result && (act.replace || act.remove || act.ban)) settle(index);
    placeAll();
  }
  return { weeks, model };
}

test("over many weeks every cohort and division is the model's", () => {
  const seen = { weeks: 0, division: 0, revisions: 0 };

  fc.assert(
    fc.property(league, fc.array(action, { maxLength: 90, size: "max" }), (league, actions) => {
      const { weeks, model } = playWeeks(league, actions);

      const actual = weeks.map((week) => {
        const cohorts = new Map();
        for (const userId of USERS) {
          const { cohort } = week.seat(userId);
          if (cohort !== undefined) cohorts.set(cohort, [...(cohorts.get(cohort) ?? []), userId]);
        }
        expect([...cohorts.values()].filter((ids) => ids.length > league.cohortSize)).toEqual([]);
        return [...cohorts].map(([cohort, ids]) => `${divisionOf(cohort)}: ${ids.sort()}`).sort();
      });
      const expected = model.weeks.map(({ cohorts }) =>
        cohorts.map(({ division, members }) => `${division}: ${members.toSorted()}`).sort(),
      );
      expect(actual).toEqual(expected);

      const last = weeks.findLastIndex((week) => isEveryonePlaced(week));
      const absent = USERS.filter((userId) => !model.cohortOf(last, userId));
      expect(absent.map((userId) => weeks[last].seat(userId).next?.division ?? 0)).toEqual(
        absent.map((userId) => model.divisionFor(last, userId)),
      );

      seen.weeks = Math.max(seen.weeks, last + 1);
      seen.revisions += weeks.filter(({ revisions }) => revisions.length > 1).length;
      seen.division += expected.flat().filter((cohort) => cohort.startsWith("3")).length;
    }),
    { numRuns: 150, seed: 18 },
  );

  expect(Math.min(...Object.values(seen))).toBeGreaterThan(8);
});

test.each([
  [1, 10, "promote promote promote stay stay stay stay stay relegate relegate"],
  [1, 8, "promote promote promote stay stay stay stay relegate"],
  [1, 4, "promote promote stay stay"],
  [1, 1, "promote"],
  [0, 5, "promote promote stay stay stay"],
  [2, 5, "stay stay stay stay relegate"],
])("in division %i a cohort of %i has zones in proportion", (division, total, outcomes) => {
  const places = Array.from({ length: total }, (_, index) => ({ position: index + 1, total }));

  expect(places.map((place) => outcomeOf(LEAGUE, division, place)).join(" ")).toBe(outcomes);
});

test("a fold places nobody itself, and its round waits for them to be placed", () => {
  const week = new Week({ ...LEAGUE, cohortSize: 7, idleRounds: null }, 1, undefined, true);
  week.place();
  const scores = USERS.map((userId, index) => [userId, 100 - index, 1]);
  week.log(0, { type: "fold", source: "s", version: 1, scores, withdraw: [] });
  week.log(0, { type: "fold-end", source: "s", version: 1 });

  expect(USERS.filter((userId) => week.seat(userId).cohort !== undefined)).toEqual([]);
  expect(isEveryonePlaced(week)).toBe(false);

  week.place();
  expect(isEveryonePlaced(week)).toBe(true);
  expect(new Set(USERS.map((userId) => week.seat(userId).cohort)).size).toBe(2);
});

test("a round's players stay in MySQL until the next has them, and a lost round stops it", () => {
  const league = { ...LEAGUE, idleRounds: null };
  const first = new Week(league, 1);
  const second = new Week(league, 2, first);
  first.place();
  expect(placingStep(second, first).kind).toBe("wait");

  first.settle();
  first.shards[0].frozen = 1;
  expect(placingStep(second, first).kind).toBe("stuck");

  first.result.archived = true;
  expect([isCarriedOn(first, undefined), isCarriedOn(first, second)]).toEqual([false, false]);
  second.place();
  expect(isCarriedOn(first, second)).toBe(true);
});
