// Sends one source round to one derived round, through the log like any other score.
import {
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  findIncarnation,
  readRevisions,
  waitToCatchUp,
  waitToReach,
  type RoundResult,
  type StoredRound,
} from "@laurel/shared/ledger";
import {
  FOLD_WITHDRAWN,
  packScore,
  shardMessage,
  type BoardDefinition,
  type OutgoingMessage,
  type PackedScore,
  type Positions,
  type RoundDefinition,
} from "@laurel/shared/log";
import { pagesOf, shardOf, type Standing } from "@laurel/shared/ranking";
import { groupBy, upTo } from "@laurel/shared/runtime";
import { standingsOf, type Stores } from "../stores.ts";
import { readBanStamps } from "../tables/ban-store.ts";
import { readUserIds } from "../tables/score-store.ts";
import { termOf } from "./terms.ts";

export interface Fold {
  derived: StoredRound;
  source: RoundDefinition;
  result: RoundResult;
  /** Take the source round back out, instead of putting it in. */
  withdraw: boolean;
}

interface Chunk {
  scores: PackedScore[];
  withdraw: string[];
}

/**
 * Each player's result is an event named after the source round, with the revision as its version.
 * So a fold may be cut short, repeated or overtaken by a later one, and the totals still come right.
 */
export async function sendFold(stores: Stores, fold: Fold): Promise<void> {
  const { round } = fold.derived;
  const name = {
    source: fold.source.key,
    version: fold.withdraw ? FOLD_WITHDRAWN : fold.result.revision,
  };
  const waitFor = (goal: Positions): Promise<void> =>
    waitToReach(stores.ledger, APPLIED_SCORES, goal, stores.signal);

  // Staying one chunk ahead of settlement keeps live scores from queueing behind a whole round.
  let previous: Positions = new Map();
  for await (const chunk of chunksOfFold(stores, fold)) {
    stores.signal.throwIfAborted();
    const sent = await append(
      stores,
      splitByShard(round, chunk).map(([shard, part]) =>
        shardMessage(round, shard, { type: "fold", ...name, ...part }),
      ),
    );
    await waitFor(previous);
    previous = sent;
  }

  const ends = upTo(round.rules.shards).map((shard) =>
    shardMessage(round, shard, { type: "fold-end", ...name }),
  );
  await waitFor(await append(stores, ends));
}

async function append({ log }: Stores, messages: OutgoingMessage[]): Promise<Positions> {
  const offsets = await log.append(messages);
  return new Map(messages.map(({ partition }, index) => [partition, offsets[index]! + 1]));
}

async function* chunksOfFold(stores: Stores, fold: Fold): AsyncGenerator<Chunk> {
  const { derived, source, result, withdraw } = fold;
  const board = (await findIncarnation(stores.ledger, derived.round.incarnation))!;
  const takesBans = !(await hasSettled(stores, derived));

  for await (const page of pagesOf(standingsOf(stores, source, result), result.total)) {
    if (withdraw) yield { scores: [], withdraw: page.map(({ userId }) => userId) };
    else
      yield { scores: await scoresOf(stores, board, derived.round, page, takesBans), withdraw: [] };
  }

  // Players who may have been in an earlier revision. An archived round's were dealt with before.
  if (result.archived || (result.revision === 1 && !withdraw)) return;
  for await (const userIds of readUserIds(
    stores.ledger,
    source.key,
    withdraw ? "all" : "unlisted",
  )) {
    yield { scores: [], withdraw: userIds };
  }
}

/** Bans reach only rounds that have not settled. After a restore, only the log knows which have. */
async function hasSettled(stores: Stores, { round, result }: StoredRound): Promise<boolean> {
  if (result) return true;

  await waitToCatchUp(stores, APPLIED_REVISIONS, stores.signal);
  return (await readRevisions(stores.ledger, round.key)).length > 0;
}

async function scoresOf(
  { ledger }: Stores,
  board: BoardDefinition,
  derived: RoundDefinition,
  standings: Standing[],
  takesBans: boolean,
): Promise<PackedScore[]> {
  const source = board.source!;
  const terms = standings.map((standing) => termOf(source, derived.rules, standing));
  const mayBeBanned = takesBans ? terms.map(({ userId }) => userId) : [];
  const banStamps = await readBanStamps(
    ledger,
    [source.incarnation, board.incarnation],
    mayBeBanned,
  );

  return terms.map(({ userId, score, subscore, finishedAt, attributes }) => {
    const banStamp = banStamps.get(userId) ?? 0;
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
}

function splitByShard({ rules }: RoundDefinition, chunk: Chunk): [shard: number, part: Chunk][] {
  const scores = groupBy(chunk.scores, ([userId]) => shardOf(userId, rules.shards));
  const withdraw = groupBy(chunk.withdraw, (userId) => shardOf(userId, rules.shards));

  return [...new Set([...scores.keys(), ...withdraw.keys()])].map((shard) => [
    shard,
    { scores: scores.get(shard) ?? [], withdraw: withdraw.get(shard) ?? [] },
  ]);
}
