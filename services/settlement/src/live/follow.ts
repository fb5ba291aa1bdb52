// The task that brings live seasons up to an unsettled source round.
import {
  boardsDerivedFrom,
  FOLD_SOURCES,
  queueTasks,
  readShards,
  selectRounds,
  type ShardProgress,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { isFrozen } from "../round/next-step.ts";
import type { NotYet, Stores } from "../stores.ts";
import { deleteChanges } from "../tables/live-change-store.ts";
import { readLiveProgress, seasonsHolding } from "../tables/live-fold-store.ts";
import { isCurrent } from "./progress.ts";
import { sendPass } from "./send-pass.ts";

const AGAIN: NotYet = { retryInMs: 0 };

export async function followSource(stores: Stores, sourceKey: string): Promise<NotYet | void> {
  const { ledger } = stores;
  // Read before the seasons are listed, so that no change is deleted that a new one needs.
  const shards = await readShards(ledger, sourceKey);
  const [source] = await selectRounds(ledger, { keys: [sourceKey] });

  const isLive = source && !source.result && !isFrozen({ shards });
  const seasons = source ? await liveSeasonsOf(ledger, source.round) : [];
  const passes = isLive ? seasons.map((each) => catchUp(stores, each, source.round, shards)) : [];
  await Promise.allSettled(passes);

  // The source's end, or their own, has moved.
  const counting = new Set(seasons.map(({ key }) => key));
  const others = (await seasonsHolding(ledger, sourceKey)).filter((key) => !counting.has(key));
  await queueTasks(ledger, FOLD_SOURCES, others);

  if ((await Promise.all(passes)).includes(false)) return AGAIN;
  await deleteChanges(ledger, shards);
}

/** One that has settled takes a further source round only once that has settled too. */
async function liveSeasonsOf(sql: Sql, source: RoundDefinition): Promise<RoundDefinition[]> {
  if (source.endsAt === null) return [];

  const boards = await boardsDerivedFrom(sql, source.incarnation);
  const seasons = await selectRounds(sql, {
    incarnations: boards.filter((board) => board.source!.hasBeenLive).map((b) => b.incarnation),
    covers: source.endsAt,
    started: true,
    revised: false,
    frozen: false,
  });
  return seasons.map(({ round }) => round).filter(({ rules }) => rules.live);
}

/** Whether the season has all that `shards` had, after one pass at most. */
async function catchUp(
  stores: Stores,
  season: RoundDefinition,
  source: RoundDefinition,
  shards: ShardProgress[],
): Promise<boolean> {
  const hasAll = async (): Promise<boolean> =>
    isCurrent(await readLiveProgress(stores.ledger, season, source.key), shards);
  if (await hasAll()) return true;

  await sendPass(stores, season, source);
  return hasAll();
}
