import type { Sql } from "@laurel/shared/ledger";
import {
  isSameNext,
  keepsEvents,
  newPlayer,
  rankedScore,
  recount,
  type Change,
  type Merged,
  type Player,
  type PlayerEvent,
} from "@laurel/shared/ranking";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import { changePlayer, isSameEntry } from "../shard/change-player.ts";
import { countChange } from "../shard/effects.ts";
import { placeIfDue } from "../shard/seating.ts";
import {
  readAllEvents,
  readEvents,
  writeEvents,
  type EventInShard,
} from "../tables/event-store.ts";
import { readPlayers, writePlayers, type PlayerInShard } from "../tables/score-store.ts";
import type { ShardBatch } from "./shard-batch.ts";

/** A recount reads all of a player's events, so few are done at once. */
const RECOUNTS_AT_ONCE = 50;

export interface Step {
  batch: ShardBatch;
  changes: Change[];
}

interface Work extends PlayerInShard {
  step: Step;
  changes: Change[];
}

export interface Outcome extends Work {
  /** The player had no row. */
  isNew: boolean;
  before: Player;
  storedEvents: PlayerEvent[];
  merged: Merged;
}

const keyOf = ({ shard, userId }: PlayerInShard): string => shard.roundKey + userId;

/** Loads the players of one step of many shards, merges, and writes back what changed. */
export async function mergeSteps(sql: Sql, steps: Step[]): Promise<Outcome[]> {
  const work = steps.flatMap(workOf);
  if (work.length === 0) return [];

  const players = await readPlayers(sql, work);
  // A player with no row has no events either.
  const events = await readEvents(
    sql,
    work.filter((w) => usesEvents(w) && players.has(keyOf(w))).flatMap(eventsNamed),
  );

  const outcomes = work.map(({ shard, userId, step, changes }): Outcome => {
    const key = keyOf({ shard, userId });
    const stored = players.size > 0 && players.get(key);
    const before = stored || newPlayer(userId);
    const storedEvents = (events.size > 0 && events.get(key)) || [];
    const { round, seating } = step.batch;
    const merged = changePlayer(round.rules, before, changes, storedEvents);
    if (seating) placeIfDue(round.rules, seating, { before, player: merged.player, changes });
    return { shard, userId, step, changes, isNew: !stored, before, storedEvents, merged };
  });

  await writeEvents(sql, outcomes.filter(usesEvents).flatMap(changedEvents));
  await recountWhereNeeded(sql, outcomes);

  const changed = outcomes.filter(needsWriting);
  await writePlayers(
    sql,
    changed.map(({ shard, merged }) => ({ shard, player: merged.player })),
  );
  for (const outcome of outcomes) noteEntry(outcome);
  return outcomes;
}

function workOf(step: Step): Work[] {
  const byPlayer = groupBy(step.changes, (change) => change.userId);
  return Array.from(byPlayer, ([userId, changes]) => ({
    shard: step.batch.progress,
    userId,
    step,
    changes,
  }));
}

function usesEvents({ step }: Work): boolean {
  return keepsEvents(step.batch.round.rules);
}

function eventsNamed({ shard, userId, changes }: Work): EventInShard[] {
  return changes.flatMap((change) =>
    "eventId" in change ? { shard, userId, eventId: change.eventId! } : [],
  );
}

function changedEvents({
  shard,
  userId,
  merged,
  storedEvents,
}: Outcome): (PlayerInShard & { event: PlayerEvent })[] {
  const changed = [...merged.events!.values()].filter((event) => !storedEvents.includes(event));
  return changed.map((event) => ({ shard, userId, event }));
}

async function recountWhereNeeded(sql: Sql, outcomes: Outcome[]): Promise<void> {
  for (const chunk of chunksOf(
    outcomes.filter(({ merged }) => merged.needsRecount),
    RECOUNTS_AT_ONCE,
  )) {
    const events = await readAllEvents(sql, chunk);
    for (const outcome of chunk) {
      const { player } = outcome.merged;
      player.counted = recount(
        outcome.step.batch.round.rules,
        player,
        events.get(keyOf(outcome)) ?? [],
      );
    }
  }
}

/**
 * An entry that is as it was goes to the ranking store all the same if it may have moved and come
 * back: after a restore of MySQL, the ranking store may have stopped between the two changes.
 */
function noteEntry({ userId, step, changes, isNew, before, merged }: Outcome): void {
  const entry = rankedScore(merged.player);
  const hasChanged = !isSameEntry(rankedScore(before), entry);

  const { round, progress, entries, last } = step.batch;

  if (last?.counts)
    countChange(
      round.rules,
      last.counts,
      changes[0]!.kind,
      isNew ? undefined : before,
      merged.player,
    );
  if (hasChanged) progress.changedOffset = progress.appliedOffset;
  if (hasChanged || changes.length > 1) entries.set(userId, entry);
}

/** A player whose only event is withdrawn still gets a row, or that event would never be read. */
function needsWriting({ isNew, before, merged }: Outcome): boolean {
  return !isSamePlayer(before, merged.player) || (isNew && !!merged.events?.size);
}

function isSamePlayer(a: Player, b: Player): boolean {
  return (
    isSameEntry(a.counted, b.counted) &&
    a.counted?.version === b.counted?.version &&
    a.lastFinishedAt === b.lastFinishedAt &&
    a.cutoff === b.cutoff &&
    a.hidden === b.hidden &&
    a.banStamp === b.banStamp &&
    a.cohort === b.cohort &&
    isSameNext(a.next, b.next)
  );
}
