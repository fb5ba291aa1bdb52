import { markerOffset } from "@laurel/shared/ledger";
import { entryChange, Feed, roundFeed, type RankStore } from "@laurel/shared/rank-store";
import { groupBy } from "@laurel/shared/runtime";
import type { ShardBatch } from "../apply/shard-batch.ts";

/** Passes a batch on to the readers that hold one of its rounds in memory. */
export async function feedReaders(ranks: RankStore, shards: ShardBatch[]): Promise<void> {
  const byRound = groupBy(shards, ({ round }) => round.key);
  const byFeed = new Map([...byRound].map(([key, batches]) => [roundFeed(ranks, key), batches]));

  const links = (await Feed.wanted([...byFeed.keys()])).flatMap((feed) =>
    byFeed.get(feed)!.map(({ progress, fromOffset, entries }) => {
      const [from, to] = [markerOffset(progress, fromOffset), markerOffset(progress)];
      const changes = Array.from(entries, ([userId, entry]) => entryChange(userId, entry));
      return to > from ? feed.publish(progress.shard, from, { to, changes }) : undefined;
    }),
  );
  await Promise.all(links);
}
