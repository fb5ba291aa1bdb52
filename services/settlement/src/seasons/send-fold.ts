// Sends one source round to one derived round, through the log like any other score.
import {
  APPLIED_REVISIONS,
  readRevisions,
  waitToCatchUp,
  type RoundResult,
  type StoredRound,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";
import { pagesOf } from "@laurel/shared/ranking";
import { standingsOf, type Stores } from "../stores.ts";
import { readUserIds } from "../tables/score-store.ts";
import { changedTerms } from "./changed-terms.ts";
import { inFoldOrder } from "./fold-order.ts";
import { CHUNK_PLAYERS, chunkMaker, sendChunks, type Chunk } from "./send-chunks.ts";

export interface Fold {
  derived: StoredRound;
  source: RoundDefinition;
  result: RoundResult;
  /** Take the source round back out, instead of putting it in. */
  withdraw: boolean;
}

/**
 * Each player's result is an event named after the source round, with the revision as its version.
 * So a fold may be cut short, repeated or overtaken by a later one, and the totals still come right.
 */
export function sendFold(stores: Stores, fold: Fold): Promise<void> {
  const name = {
    source: fold.source.key,
    version: fold.withdraw ? FOLD_WITHDRAWN : fold.result.revision,
  };
  const [season, all] = [fold.derived.round, chunksOfFold(stores, fold)];
  const chunks = fold.withdraw ? all : changedTerms(stores, season, name, all);

  return sendChunks(stores, season, chunks, {
    part: (_, chunk) => ({ type: "fold", ...name, ...chunk }),
    end: () => ({ type: "fold-end", ...name }),
  });
}

async function* chunksOfFold(stores: Stores, fold: Fold): AsyncGenerator<Chunk> {
  const { derived, source, result, withdraw } = fold;
  const { rules } = derived.round;
  const takesBans = !(await hasSettled(stores, derived));
  const replaces = result.revision > 1 || withdraw || rules.live === true;
  const chunkOf = await chunkMaker(stores.ledger, derived.round, { takesBans, replaces });

  const standings = standingsOf(stores, source, result);
  const pages = pagesOf(standings, result.total, CHUNK_PLAYERS);
  for await (const page of inFoldOrder(rules, pages)) {
    yield withdraw ? { scores: [], withdraw: page.map(({ userId }) => userId) } : chunkOf(page);
  }

  // Players who may have had a result before. An archived round's were dealt with then.
  if (result.archived || !replaces) return;
  const which = withdraw ? "all" : "unlisted";
  for await (const userIds of readUserIds(stores.ledger, source.key, which)) {
    // One who lost their rank after this revision keeps it until the next.
    const ranked = new Set(
      (withdraw ? [] : await standings.find(userIds)).map(({ userId }) => userId),
    );
    yield { scores: [], withdraw: userIds.filter((userId) => !ranked.has(userId)) };
  }
}

/** Bans reach only rounds that have not settled. After a restore, only the log knows which have. */
async function hasSettled(stores: Stores, { round, result }: StoredRound): Promise<boolean> {
  if (result) return true;

  await waitToCatchUp(stores, APPLIED_REVISIONS, stores.signal);
  return (await readRevisions(stores.ledger, round.key)).length > 0;
}
