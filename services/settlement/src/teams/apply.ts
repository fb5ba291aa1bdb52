// Carries changes to a team round's players on to its members and teams. Such a round has one
// shard, so all of that happens in the transaction that applies the record.
import type { Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { memberTotals, newPlayer, teamTotal, type Change } from "@laurel/shared/ranking";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import type { Outcome, Step } from "../apply/merge-step.ts";
import type { ShardBatch } from "../apply/shard-batch.ts";
import type { Erasure } from "../shard/apply-record.ts";
import { deleteFromShard } from "../tables/delete-rows.ts";
import { readAllEvents, readEventsOf, writeEvents } from "../tables/event-store.ts";
import {
  readCountingMembers,
  readMemberships,
  renameMember,
  writeMemberChanges,
} from "../tables/member-store.ts";
import { readPlayers, writePlayers } from "../tables/score-store.ts";
import { heirOf, rowAfterErasure } from "./member.ts";
import {
  adjustTeam,
  adjustTotals,
  memberChanges,
  totalsOf,
  type MemberChange,
  type Totals,
} from "./totals.ts";

/** A recount reads all of a player's events. */
const RECOUNTS_AT_ONCE = 200;

/** Stores the members' new totals, and gives the steps that set their teams'. */
export async function teamSteps(sql: Sql, outcomes: Outcome[]): Promise<Step[]> {
  const inTeams = outcomes.filter(({ step }) => step.batch.round.rules.team);
  const steps: Step[] = [];

  for (const [batch, players] of groupBy(inTeams, ({ step }) => step.batch)) {
    const changes = await changesOfMembers(sql, batch.round, players);
    steps.push({ batch, changes: await changeTeams(sql, batch, changes) });
  }
  return steps;
}

async function changesOfMembers(
  sql: Sql,
  round: RoundDefinition,
  players: Outcome[],
): Promise<MemberChange[]> {
  const known = players.filter(({ isNew }) => !isNew).map(({ userId }) => userId);
  const stored = await readMemberships(sql, round, known);

  const totals = players.map((player) => {
    const before = totalsOf(stored.get(player.userId));
    return { player, before, after: adjustTotals(round.rules, before, player) };
  });

  const unknown = totals.filter(({ after }) => !after);
  for (const chunk of chunksOf(unknown, RECOUNTS_AT_ONCE)) {
    const events = await readAllEvents(
      sql,
      chunk.map(({ player }) => player),
    );
    for (const each of chunk) {
      const { player } = each.player.merged;
      each.after = memberTotals(round.rules, player, events.get(round.key + player.userId) ?? []);
    }
  }
  return totals.flatMap(({ player, before, after }) =>
    memberChanges(player.userId, before, after!),
  );
}

async function changeTeams(
  sql: Sql,
  { round, progress: shard }: ShardBatch,
  changes: MemberChange[],
): Promise<Change[]> {
  const { rules, key } = round;
  await writeMemberChanges(sql, round, changes);

  const byTeam = groupBy(changes, ({ team }) => team);
  const adjustable = rules.team!.bestMembers === null ? [...byTeam.keys()] : [];
  const stored = await readPlayers(
    sql,
    adjustable.map((userId) => ({ shard, userId })),
  );
  const teams = Array.from(byTeam, ([userId, own]) => {
    return {
      userId,
      total: adjustTeam(rules, stored.get(key + userId)?.counted ?? undefined, own),
    };
  });

  const unknown = teams.filter(({ total }) => !total).map(({ userId }) => userId);
  const members = await readCountingMembers(sql, round, unknown);

  return teams.map(({ userId, total }) => {
    return { kind: "total", userId, total: total ?? teamTotal(rules, members.get(userId) ?? []) };
  });
}

/** Takes a player out of a team round, and gives the changes to their teams' totals. */
export async function eraseMember(
  sql: Sql,
  batch: ShardBatch,
  { userId, member }: Erasure,
): Promise<Change[]> {
  const { round, progress: shard } = batch;
  const pseudonym = member?.pseudonym ?? null;
  shard.erasedOffset = shard.appliedOffset;

  const [player] = (await readPlayers(sql, [{ shard, userId }])).values();
  const events = await readEventsOf(sql, shard, userId);
  await deleteFromShard(sql, shard, [userId]);

  if (shard.frozen) {
    await renameMember(sql, round.key, userId, pseudonym);
    return [];
  }
  const kept = player && rowAfterErasure(round.rules, player);
  if (kept) await writePlayers(sql, [{ shard, player: kept }]);

  const after = new Map<string, Totals>([[userId, new Map()]]);
  if (pseudonym !== null && events.length > 0) {
    const foldedSince = await readEventsOf(sql, shard, pseudonym);
    const heir = heirOf({ player: player ?? newPlayer(userId), events }, pseudonym, foldedSince);

    await writePlayers(sql, [{ shard, player: heir.player }]);
    await writeEvents(
      sql,
      heir.events.map((event) => ({ shard, userId: pseudonym, event })),
    );
    after.set(pseudonym, memberTotals(round.rules, heir.player, heir.events));
  }

  const before = await readMemberships(sql, round, [...after.keys()]);
  const changes = [...after].flatMap(([id, own]) =>
    memberChanges(id, totalsOf(before.get(id)), own),
  );
  return changeTeams(sql, batch, changes);
}
