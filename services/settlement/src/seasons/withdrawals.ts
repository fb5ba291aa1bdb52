import { shardMessage, type OutgoingMessage, type RoundDefinition } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";

/** The records that take players' results in a source round out of a season, after its fold has ended. */
export function lateWithdrawals(
  season: RoundDefinition,
  source: string,
  version: number,
  userIds: string[],
): OutgoingMessage[] {
  const fold = { type: "fold", source, version, isRepair: true } as const;
  const byShard = groupBy(userIds, (userId) => shardOf(userId, season.rules.shards));

  return Array.from(byShard, ([shard, withdraw]) =>
    shardMessage(season, shard, { ...fold, scores: [], withdraw }),
  );
}
