import { FOLD_WITHDRAWN } from "@laurel/shared/log";
import { banStampOf, memberTotals, rulesSchema, teamTotal } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { termOf } from "../seasons/terms.ts";
import { applyRecord, emptyShard, remember } from "../shard/apply-record.ts";
import { changePlayer } from "../shard/change-player.ts";
import { eventsOf, ShardPlayers } from "../shard/shard-players.ts";
import { adjustTeam, adjustTotals, memberChanges } from "./totals.ts";

const USERS = ["a", "b", "c", "d", "clan:red"];
const pseudonymOf = (userId) => `erased:${String(USERS.indexOf(userId)).repeat(24)}`;

/** A team round in memory. Like settlement, it recounts only when it cannot adjust. */
class TeamRound {
  log = [];
  state = emptyShard();
  members = new Map();
  teams = new Map();

  constructor(public rules) {
    this.players = new ShardPlayers(rules);
  }

  append(record) {
    const offset = this.log.push(record);
    const outcome = applyRecord(this.state, record, offset);
    remember(this.state, outcome, offset);

    const changes = outcome.changes.flatMap((change) => this.change(change));
    for (const [team, own] of groupBy(changes, ({ team }) => team)) {
      const adjusted = adjustTeam(this.rules, this.teams.get(team) ?? undefined, own);
      this.teams.set(team, adjusted ?? teamTotal(this.rules, this.membersOf(team)));
    }
  }

  change(change) {
    const { rules, players } = this;
    const { player: before, events } = players.rowsOf(change.userId);
    const storedEvents = events.has(change.eventId) ? [events.get(change.eventId)] : [];
    players.apply(change);

    if (change.kind === "erase") {
      return [change.userId, change.member.pseudonym].flatMap((id) => (id ? this.total(id) : []));
    }
    const merged = changePlayer(rules, before, [change], storedEvents);
    const totals = this.members.get(change.userId) ?? new Map();
    return this.total(change.userId, adjustTotals(rules, totals, { before, storedEvents, merged }));
  }

  total(userId, adjusted?) {
    const rows = this.players.rowsOf(userId);
    const before = this.members.get(userId) ?? new Map();
    this.members.set(userId, adjusted ?? memberTotals(this.rules, rows.player, eventsOf(rows)));
    return memberChanges(userId, before, this.members.get(userId));
  }

  membersOf(team) {
    return [...this.members].flatMap(([userId, totals]) =>
      totals.has(team) ? { ...totals.get(team), userId } : [],
    );
  }
}

function plainSum(results) {
  const times = (some) => some.map(({ finishedAt }) => finishedAt);
  const worthy = results.filter(({ score }) => score !== 0);
  return {
    score: results.reduce((sum, { score }) => sum + score, 0),
    finishedAt: worthy.length > 0 ? Math.max(...times(worthy)) : Math.min(...times(results)),
  };
}

/** The table by plain addition. It shares no rules with the product. */
function plainTable(results, order, bestMembers) {
  const inTeams = results.filter(({ clan }) => clan !== undefined && clan !== "");
  const sign = order === "desc" ? -1 : 1;

  return new Map(
    Array.from(
      groupBy(inTeams, ({ clan }) => `clan:${clan}`),
      ([team, own]) => {
        const members = [...groupBy(own, ({ userId }) => userId).values()].map(plainSum);
        members.sort((a, b) => sign * (a.score - b.score) || a.finishedAt - b.finishedAt);
        return [team, plainSum(members.slice(0, bestMembers ?? undefined))];
      },
    ),
  );
}

/** The source rounds and the moderators, who tell the round what they do. */
class Story {
  sources = new Map();
  revisions = new Map();
  erased = new Set();
  out = { ban: new Set(), hide: new Set() };

  constructor(public round) {}

  nameOf = (userId) => (this.erased.has(userId) ? pseudonymOf(userId) : userId);

  revise({ source, results, isWithdrawn }) {
    if (this.revisions.get(source) === FOLD_WITHDRAWN) return;
    const version = isWithdrawn ? FOLD_WITHDRAWN : (this.revisions.get(source) ?? 0) + 1;

    // An erased player may still be corrected under their pseudonym, which has no attributes.
    const earlier = this.sources.get(source) ?? [];
    const standings = (isWithdrawn ? [] : results).flatMap((result) => {
      if (!this.erased.has(result.userId)) return result;
      const before = earlier.find(({ userId }) => userId === result.userId);
      return before ? { ...result, clan: before.clan } : [];
    });
    this.sources.set(source, standings);
    this.revisions.set(source, version);

    const terms = standings.flatMap(({ clan, userId, ...result }) => {
      const attributes = this.erased.has(userId) ? null : JSON.stringify({ city: "Lyon", clan });
      const standing = { ...result, userId: this.nameOf(userId), attributes, subscore: 0 };
      return termOf({ points: null }, this.round.rules, standing) ?? [];
    });
    const scores = terms.map((t) => [t.userId, t.score, t.finishedAt, t.attributes]);
    const withdraw = USERS.map(this.nameOf).filter((id) => !scores.some(([own]) => own === id));

    this.round.append({ type: "fold", source, version, scores, withdraw });
    this.round.append({ type: "fold-end", source, version });
  }

  ban({ userId, isOn }) {
    if (this.erased.has(userId)) return;
    const banStamp = banStampOf(this.round.log.length, isOn);
    this.round.append({ type: "ban", userId, banStamp });
    this.out.ban[isOn ? "add" : "delete"](userId);
  }

  hide({ userId, isOn }) {
    const lists = { scores: [], remove: [], hide: [], restore: [] };
    lists[isOn ? "hide" : "restore"].push(this.nameOf(userId));
    this.round.append({ type: "correction", id: String(this.round.log.length), ...lists });
    this.out.hide[isOn ? "add" : "delete"](userId);
  }

  erase({ userId, isOn: hasSettled }) {
    if (this.erased.has(userId)) return;
    const member = { pseudonym: hasSettled ? pseudonymOf(userId) : null };
    this.round.append({ type: "erase", userId, pseudonym: null, member });
    this.erased.add(userId);

    for (const [source, results] of hasSettled ? [] : this.sources) {
      this.sources.set(
        source,
        results.filter((result) => result.userId !== userId),
      );
    }
  }

  redeliver({ pick }) {
    const record = this.round.log[pick % this.round.log.length];
    if (record) this.round.append(record);
  }

  counting() {
    const { ban, hide } = this.out;
    return [...this.sources.values()]
      .flat()
      .filter((r) => !ban.has(r.userId) && !hide.has(r.userId));
  }
}

const userId = fc.constantFrom(...USERS);
const result = fc.record({
  userId,
  score: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.nat(20)),
  finishedAt: fc.nat(4),
  clan: fc.constantFrom("red", "red", "red", "blue", 12, "12", "", undefined),
});
const revise = fc.record({
  kind: fc.constant("revise"),
  source: fc.constantFrom("r1", "r2", "r3"),
  results: fc.uniqueArray(result, { selector: (each) => each.userId }),
  isWithdrawn: fc.nat(15).map((n) => n === 7),
});
const step = fc.oneof(
  { weight: 4, arbitrary: revise },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constantFrom("ban", "hide", "erase"),
      userId,
      isOn: fc.boolean(),
    }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("redeliver"), pick: fc.nat() }) },
);

test("after any scores, moves, corrections, bans, erasures and redeliveries, teams equal a recount", () => {
  const settings = [fc.constantFrom("desc", "asc"), fc.constantFrom(null, null, 1, 2)] as const;
  const steps = fc.array(step, { maxLength: 20, size: "max" });

  fc.assert(
    fc.property(...settings, steps, (order, bestMembers, steps) => {
      const rules = rulesSchema.parse({
        ...{ order, decimals: 0, subscoreOrder: null, ties: "earliest", keep: "sum", shards: 1 },
        ...{ derived: true, zeroKeepsTime: true, team: { attribute: "clan", bestMembers } },
      });
      const story = new Story(new TeamRound(rules));
      for (const each of steps) story[each.kind](each);

      const table = [...story.round.teams].flatMap(([team, total]) =>
        total ? [[team, { score: total.score, finishedAt: total.finishedAt }]] : [],
      );
      expect(new Map(table)).toEqual(plainTable(story.counting(), order, bestMembers));
      for (const id of story.erased) expect(eventsOf(story.round.players.rowsOf(id))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});
