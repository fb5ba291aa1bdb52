import { readShards, type ShardProgress } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { Ranker, StandingsDigest, type Standing } from "@laurel/shared/ranking";
import { FairQueue } from "../coordinate/fair-queue.ts";
import type { Stores } from "../stores.ts";
import { isSmallRound, readContenders } from "../tables/contender-store.ts";
import { writeGroups } from "../tables/group-store.ts";
import { writeStandings } from "../tables/standing-store.ts";
import { GroupLists } from "./group-lists.ts";

const PAGE_PLAYERS = 2500;
const PAGES_IN_FLIGHT = 2;

/** Each holds a connection and needs more. After a restore, a round may have grown since its task began. */
const largeDrafts = new FairQueue(4);

export interface Written {
  total: number;
  digest: string;
}

/** A shard changed under a draft, so the draft is not the standings at the offsets that it names. */
export class ShardsMoved extends Error {}

function assertUnmoved(before: ShardProgress[], after: ShardProgress[]): void {
  const isSame = (shard: ShardProgress, index: number): boolean =>
    shard.changedOffset === after[index]?.changedOffset &&
    shard.erasedOffset === after[index].erasedOffset;
  if (!before.every(isSame)) throw new ShardsMoved();
}

/**
 * Ranks the round as it stood at `shards`, into rows that no reader sees yet. Its memory grows
 * with the number of groups, not of players.
 */
export async function writeDraft(
  stores: Stores,
  round: RoundDefinition,
  shards: ShardProgress[],
  draft: number,
): Promise<Written> {
  const write = (): Promise<Written> => writePages(stores, round, shards, draft);
  return (await isSmallRound(stores.ledger, round.key))
    ? write()
    : largeDrafts.run(round.incarnation, write);
}

async function writePages(
  stores: Stores,
  round: RoundDefinition,
  shards: ShardProgress[],
  draft: number,
): Promise<Written> {
  const digest = new StandingsDigest();
  const groups = new GroupLists(round.rules);
  const writes: Promise<void>[] = [];
  let total = 0;

  const pace = async (write: Promise<void>): Promise<void> => {
    // Its failure is met below; until then it must not count as unhandled.
    write.catch(() => {});
    if (writes.push(write) >= PAGES_IN_FLIGHT) await writes.shift();
  };
  const writePage = async (standings: Standing[]): Promise<void> => {
    const rows = groups.add(standings);
    await writeStandings(stores.ledger, round, draft, standings);
    await writeGroups(stores.ledger, round.key, draft, rows);
  };

  try {
    for await (const standings of rankRound(stores, round, shards)) {
      digest.add(standings);
      total += standings.length;
      await pace(writePage(standings));
    }
    for (const rows of groups.finish())
      await pace(writeGroups(stores.ledger, round.key, draft, rows));
    await Promise.all(writes);
  } finally {
    await Promise.allSettled(writes);
  }
  return { total, digest: digest.finish() };
}

export async function* rankRound(
  stores: Stores,
  round: RoundDefinition,
  shards: ShardProgress[],
): AsyncGenerator<Standing[]> {
  const ranker = new Ranker(round.rules);
  const checkShards = async (): Promise<void> =>
    assertUnmoved(shards, await readShards(stores.ledger, round.key));
  let isChecked = false;

  for await (const contenders of readContenders(stores.ledger, round, PAGE_PLAYERS)) {
    stores.signal.throwIfAborted();
    // The statement reads one moment. If nothing moved until its first row, later changes cannot
    // show in it, so a round that keeps changing still settles.
    if (!isChecked) await checkShards();
    isChecked = true;
    yield ranker.add(contenders);
  }
  if (!isChecked) await checkShards();
  yield ranker.finish();
}
