import { queueTasks, readShards } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { ShardReader, uncacheProfiles } from "@laurel/shared/rank-store";
import { roundsIn, type Scope } from "@laurel/shared/repair";
import { pollUntil, StoreError } from "@laurel/shared/runtime";
import { RefillOvertaken } from "../ranks/rank-writer.ts";
import { refillShards } from "../ranks/refill.ts";
import { isRanked } from "../round/next-step.ts";
import { readState, type RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { allProfiles } from "../tables/profile-store.ts";

/** A refill that adds nothing for this long has died. */
const STALLED_MS = 10_000;

/** Refills every round of the scope that the ranking store should hold, and counts them. */
export async function rebuild(
  stores: Stores,
  scope: Scope,
  report: (round: RoundDefinition, players: number) => void,
): Promise<number> {
  let rounds = 0;
  for await (const { round } of roundsIn(stores.ledger, scope, { ranked: true })) {
    const state = await readState(stores.ledger, round.key);
    if (!state || !isRanked(state)) continue;

    report(round, 0);
    const watch = setInterval(() => {
      playersIn(stores, round).then(
        (players) => report(round, players),
        () => {},
      );
    }, 1000);
    await rebuildRound(stores, state).finally(() => clearInterval(watch));
    rounds += 1;
  }

  if (!scope.boardId) await uncacheAllProfiles(stores);
  return rounds;
}

/** How many players have been refilled so far, since shards go in order. */
async function playersIn({ ranks }: Stores, round: RoundDefinition): Promise<number> {
  const markers = await new ShardReader(ranks, round).markers();
  const last = markers.findLastIndex(({ state }) => state === "refilling");
  return markers.slice(0, last + 1).reduce((sum, { size }) => sum + size, 0);
}

async function uncacheAllProfiles({ ledger, ranks }: Stores): Promise<void> {
  for await (const page of allProfiles(ledger)) {
    await uncacheProfiles(
      ranks,
      page.map(({ userId }) => userId),
    );
  }
}

/** If it is cut short, the shard is left marked incomplete, and the next read has it refilled. */
export async function rebuildRound(stores: Stores, state: RoundState): Promise<void> {
  const { round, result, shards } = state;

  // ClickHouse is read once for all shards, and MySQL a shard at a time.
  for (const group of result?.archived ? [shards] : shards.map((shard) => [shard])) {
    try {
      await refillShards(stores, round, result, group);
    } catch (error) {
      if (error instanceof RefillOvertaken) await awaitRefill(stores, round);
      else if (error instanceof StoreError || !(await hasLeft(stores, state))) throw error;
    }
  }
}

async function hasLeft({ ledger }: Stores, { round, shards }: RoundState): Promise<boolean> {
  const [now] = await readShards(ledger, round.key);
  return !now?.ranked || now.frozen !== shards[0]!.frozen;
}

/** A reader found the shard incomplete, and settlement began a refill of its own. */
async function awaitRefill(stores: Stores, round: RoundDefinition): Promise<void> {
  const reader = new ShardReader(stores.ranks, round);
  await queueTasks(stores.ledger, "refill", [round.key]);

  let sizes = "";
  let isWhole = false;

  const hasGotOn = async (): Promise<boolean> => {
    const incomplete = (await reader.markers()).filter(({ state }) => state !== "whole");
    const before = sizes;
    [sizes, isWhole] = [incomplete.map(({ size }) => size).join(), incomplete.length === 0];
    return isWhole || sizes !== before;
  };

  while (!isWhole) {
    if (await pollUntil(hasGotOn, { withinMs: STALLED_MS, maxRestMs: 200, signal: stores.signal }))
      continue;
    throw new StoreError("Redis", `the refill of ${round.boardId}/${round.roundId} has stalled`);
  }
}
