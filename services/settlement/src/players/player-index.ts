// Indexes a settled round's players, so that a search for one need not ask the round. The search is
// in packages/shared/src/ledger/player-rounds.ts.
import { joinedWrite, queueTasks, type ShardProgress, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { underRoundLock, type Locked } from "../coordinate/locked-rounds.ts";
import { hasChangedSince, isFrozen, type RoundState } from "../round/next-step.ts";
import { readState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { hasRows, readUnranked, type UnrankedPlayer } from "../tables/contender-store.ts";
import { markIndexed } from "../tables/shard-store.ts";
import { replaceUnranked } from "../tables/unranked-store.ts";

/** A round with more, such as a large team round, goes on being asked. There are few of those. */
const MAX_UNRANKED = 20_000;
/** So that rounds that are waiting to settle go first. */
export const INDEX_AFTER_MS = 10_000;

interface Indexing {
  round: RoundDefinition;
  /** The shards as they were before `unranked` was read. */
  before: ShardProgress[];
  unranked: UnrankedPlayer[];
}

function isIndexed({ shards }: RoundState): boolean {
  return shards.every(({ indexedOffset, appliedOffset }) => indexedOffset === appliedOffset);
}

export async function indexPlayers({ ledger }: Stores, roundKey: string): Promise<void> {
  const state = await readState(ledger, roundKey);
  if (!state?.result || isIndexed(state)) return;
  const { round, result, shards: before } = state;

  // History leads only to those whom the published standings have, and goes when they are archived.
  const isReady = result.archived
    ? !(await hasRows(ledger, round.key))
    : !isFrozen(state) && !hasChangedSince(before, result);
  if (!isReady) return;

  const unranked = result.archived ? [] : await readUnranked(ledger, round.key, MAX_UNRANKED + 1);
  if (unranked.length <= MAX_UNRANKED) await storeIndex(ledger, { round, before, unranked });
}

const storeIndex = underRoundLock(async (sql, all: Locked<Indexing>[]) => {
  const unmoved = all.filter(({ before, shards }) =>
    before.every(
      ({ appliedOffset, frozen }, at) =>
        shards[at]?.appliedOffset === appliedOffset && shards[at].frozen === frozen,
    ),
  );
  if (unmoved.length === 0) return all;

  const roundKeys = unmoved.map(({ round }) => round.key);
  await replaceUnranked(
    sql,
    roundKeys,
    unmoved.flatMap(({ round, unranked }) =>
      unranked.map(({ shard, userId }) => ({ roundKey: round.key, shard, userId })),
    ),
  );
  await markIndexed(sql, roundKeys, true);
  return all;
});

const queueIndexing = joinedWrite((sql, roundKeys: string[]) =>
  queueTasks(sql, "index", roundKeys, INDEX_AFTER_MS),
);

/** A record may add a row to a settled round and call for no revision. */
export async function indexAgainIfMoved(sql: Sql, state: RoundState): Promise<void> {
  const offsets = state.result?.offsets;
  const hasMoved =
    offsets && state.shards.some(({ shard, appliedOffset }) => appliedOffset > offsets[shard]!);
  if (hasMoved && !isIndexed(state)) await queueIndexing(sql, state.round.key);
}

/** For `laurel replay`. */
export async function indexAfresh(sql: Sql, roundKey: string): Promise<void> {
  await markIndexed(sql, [roundKey], false);
  await queueIndexing(sql, roundKey);
}
