// Sends results to a season through the log, a chunk at a time. Folds and live passes share it.
import { findIncarnation, readBanStamps, readFewBanStamps, type Sql } from "@laurel/shared/ledger";
import {
  packScore,
  type BoardDefinition,
  type RoundDefinition,
  type ShardRecordBody,
  type ShardRecordOf,
} from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { chunksOf, groupBy, upTo } from "@laurel/shared/runtime";
import { PacedSender } from "../apply/paced-sender.ts";
import type { Stores } from "../stores.ts";
import { termOf, type SourceResult, type Term } from "./terms.ts";

export const CHUNK_PLAYERS = 5000;

export type Chunk = Pick<ShardRecordOf<"live-fold">, "scores" | "withdraw" | "teamBans" | "step">;

export interface ChunkRecords {
  part(shard: number, chunk: Chunk): ShardRecordBody;
  /** Goes to every shard, behind the last chunk. */
  end(shard: number): ShardRecordBody;
}

/** Returns once the season has had them all. */
export async function sendChunks(
  stores: Stores,
  season: RoundDefinition,
  chunks: AsyncIterable<Chunk>,
  records: ChunkRecords,
): Promise<void> {
  const sender = new PacedSender(stores, season);

  for await (const chunk of chunks) {
    const parts = splitByShard(season, chunk);
    await sender.send(parts.map(([shard, part]) => [shard, records.part(shard, part)]));
  }
  await sender.sendToAll(records.end);
}

function splitByShard({ rules }: RoundDefinition, chunk: Chunk): [shard: number, part: Chunk][] {
  const scores = groupBy(chunk.scores, ([userId]) => shardOf(userId, rules.shards));
  const withdraw = groupBy(chunk.withdraw, (userId) => shardOf(userId, rules.shards));

  return upTo(rules.shards).flatMap((shard) => {
    const parts: Chunk[] = [];
    for (const part of chunksOf(scores.get(shard) ?? [], CHUNK_PLAYERS)) {
      parts.push({ ...chunk, scores: part, withdraw: [] });
    }
    for (const part of chunksOf(withdraw.get(shard) ?? [], CHUNK_PLAYERS)) {
      parts.push({ ...chunk, scores: [], withdraw: part });
    }
    return parts.map((part): [number, Chunk] => [shard, part]);
  });
}

export interface ChunkOptions {
  /** Bans reach only seasons that have not settled. */
  takesBans: boolean;
  /** The season may hold earlier terms of this source round. */
  replaces: boolean;
}

/** Gives a function that makes a chunk of some results, and of some players who have none. */
export async function chunkMaker(
  sql: Sql,
  season: RoundDefinition,
  { takesBans, replaces }: ChunkOptions,
): Promise<(results: SourceResult[], unranked?: string[]) => Promise<Chunk>> {
  const board = (await findIncarnation(sql, season.incarnation))!;
  const source = board.source!;

  return async (results, unranked = []) => {
    const terms: Term[] = [];
    const withdraw = [...unranked];

    for (const result of results) {
      const term = termOf(source, season.rules, result);
      if (term) terms.push(term);
      else if (replaces) withdraw.push(result.userId);
    }

    const teams = [...new Set(terms.flatMap(({ team }) => team ?? []))];
    const ids = takesBans ? terms.map(({ userId }) => userId).concat(teams) : [];
    const stamps = await stampsOf(sql, board, ids);

    const scores = terms.map(({ userId, score, subscore, finishedAt, attributes }) => {
      const banStamp = stamps.get(userId) ?? 0;
      return packScore({
        userId,
        score,
        subscore,
        finishedAt,
        attributes,
        banStamp,
        version: 0,
        eventId: null,
      });
    });
    const teamBans = teams.flatMap((userId) =>
      stamps.has(userId) ? { userId, banStamp: stamps.get(userId)! } : [],
    );
    return { scores, withdraw, ...(teamBans.length > 0 && { teamBans }) };
  };
}

/** A board that has far fewer bans than there are ids is cheaper to read whole. */
async function stampsOf(
  sql: Sql,
  board: BoardDefinition,
  ids: string[],
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();

  const all = await readFewBanStamps(sql, board, Math.ceil(ids.length / 8));
  if (all) return all;

  const stamps = new Map<string, number>();
  for (const some of chunksOf(ids, CHUNK_PLAYERS)) {
    for (const [id, stamp] of await readBanStamps(sql, board, some)) stamps.set(id, stamp);
  }
  return stamps;
}
