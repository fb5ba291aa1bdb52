import type { Sql } from "@laurel/shared/ledger";
import { rankedScore, type Score } from "@laurel/shared/ranking";
import type { Erasure } from "../shard/apply-record.ts";
import { isSameResult, renamePlayer, type PlayerWithEvents } from "../shard/change-player.ts";
import { deleteFromShard } from "../tables/delete-rows.ts";
import { readEventsOf, writeEvents } from "../tables/event-store.ts";
import { readPlayers, writePlayers } from "../tables/score-store.ts";
import { renameInStandings } from "../tables/standing-store.ts";
import type { ShardBatch } from "./shard-batch.ts";

type Pseudonym = NonNullable<Erasure["pseudonym"]>;

/** Takes a player out of a shard. In a settled round their pseudonym stays, and no revision is due. */
export async function applyErasure(sql: Sql, batch: ShardBatch, erasure: Erasure): Promise<void> {
  const { progress, entries } = batch;
  const { userId, pseudonym } = erasure;

  const [player] = (await readPlayers(sql, [{ shard: progress, userId }])).values();
  const events = pseudonym?.keepsEvents ? await readEventsOf(sql, progress, userId) : [];
  await deleteFromShard(sql, progress, [userId]);
  entries.set(userId, null);
  progress.erasedOffset = progress.appliedOffset;

  if (pseudonym) {
    await renameInStandings(sql, progress, userId, pseudonym);
    // The ranking store breaks an exact tie by id, so it could not keep the pseudonym in its place.
    if (pseudonym.tied) progress.ranked = 0;
  }

  if (progress.frozen) {
    if (pseudonym) entries.set(pseudonym.userId, { attributes: null, ...pseudonym, version: 0 });
  } else if (player) {
    const entry = pseudonym && (await writePseudonym(sql, batch, { player, events }, pseudonym));
    if (!isSameResult(rankedScore(player), entry)) progress.changedOffset = progress.appliedOffset;
  }
}

async function writePseudonym(
  sql: Sql,
  { round, progress: shard, entries }: ShardBatch,
  erased: PlayerWithEvents,
  pseudonym: Pseudonym,
): Promise<Score | null> {
  const { userId } = pseudonym;
  const foldedSince = pseudonym.keepsEvents ? await readEventsOf(sql, shard, userId) : [];
  const { player, events } = renamePlayer(round.rules, erased, pseudonym, foldedSince);

  await writePlayers(sql, [{ shard, player }]);
  await writeEvents(
    sql,
    events.map((event) => ({ shard, userId, event })),
  );

  entries.set(userId, rankedScore(player));
  return rankedScore(player);
}
