import {
  queueTasks,
  type Ledger,
  type Sql,
  type StoredRound,
  type TaskKind,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { underRoundLock, type Locked } from "../coordinate/locked-rounds.ts";
import { INDEX_AFTER_MS } from "../players/player-index.ts";
import { hasErasedSince, isFrozen } from "../round/next-step.ts";
import {
  beginDraft,
  discardDraft,
  discardDrafts,
  lockDrafts,
  readDrafts,
  type DraftName,
} from "../tables/draft-store.ts";
import { readShown, saveResults, type Publication } from "../tables/result-store.ts";
import { lockRound } from "../tables/shard-store.ts";

interface Offer extends Publication {
  /** The offsets that the draft was read at. */
  readAt: number[];
}

const keysOf = (all: Publication[]): string[] => all.map(({ round }) => round.key);

/**
 * The one way to move readers to a draft, in a transaction that holds its round's lock. It gives
 * those that it showed, and leaves out a draft that is not whole in this database.
 */
export async function showDrafts(sql: Sql, offered: Publication[]): Promise<Publication[]> {
  if (offered.length === 0) return [];

  const drafts = await lockDrafts(sql, keysOf(offered));
  const written = new Set(
    drafts.filter(({ state }) => state === "written").map((d) => d.roundKey + d.draft),
  );
  const shown = offered.filter(({ round, draft }) => written.has(round.key + draft));
  if (shown.length === 0) return [];

  const kept = new Map(shown.map(({ round, draft }) => [round.key, draft]));
  await saveResults(sql, shown);
  await discardDrafts(
    sql,
    drafts.filter(({ roundKey, draft }) => kept.has(roundKey) && kept.get(roundKey) !== draft),
  );
  await queueWhatFollows(sql, shown);
  return shown;
}

async function queueWhatFollows(sql: Sql, shown: Publication[]): Promise<void> {
  const queue = (kind: TaskKind, some: Publication[], delayMs = 0): Promise<void> =>
    queueTasks(sql, kind, keysOf(some), delayMs);

  await queue("index", shown, INDEX_AFTER_MS);
  for (const kind of ["announce", "fold", "sync"] as const) await queue(kind, shown);
  // It also ends the review of an earlier revision, if this one has none.
  await queue(
    "review",
    shown.filter(({ revisions }) => revisions.some(({ hold }) => hold)),
  );
  await queue(
    "place",
    shown.filter(({ round }) => round.rules.league),
  );
}

/**
 * Shows a revision that readers have not seen. False if the draft cannot be used: it is not whole,
 * or a player was erased since it was read.
 */
export const publish = underRoundLock(async (sql, offers: Locked<Offer>[]): Promise<boolean[]> => {
  const results = await Promise.all(offers.map(({ round }) => readShown(sql, round.key)));
  const unseen = offers.filter(
    ({ revisions }, at) => (results[at]?.revision ?? 0) < revisions.at(-1)!.revision,
  );

  const usable = unseen.filter(
    (offer) => !isFrozen(offer) && !hasErasedSince(offer.shards, offer.readAt),
  );
  const shown = await showDrafts(sql, usable);
  return offers.map((offer) => shown.includes(offer) || !unseen.includes(offer));
});

/** Gives `work` a draft that no reader sees, and discards it unless `work` publishes it. */
export async function withDraft(
  ledger: Ledger,
  round: RoundDefinition,
  work: (name: DraftName) => Promise<void>,
): Promise<void> {
  const name = await beginDraft(ledger, round);
  try {
    await work(name);
  } finally {
    // If this fails too, the next draft to be published discards this one.
    await discardUnlessShown(ledger, name).catch(() => {});
  }
}

/** For a round at rest. A copy that was killed while it repeated another's work leaves a draft behind. */
export async function discardAbandoned(
  ledger: Ledger,
  { round, result }: StoredRound,
): Promise<void> {
  for (const name of await readDrafts(ledger, round.key)) {
    if (name.state !== "discarded" && name.draft !== result?.storedDraft)
      await discardUnlessShown(ledger, name);
  }
}

/** An attempt whose answer was lost may have published it. */
async function discardUnlessShown(ledger: Ledger, name: DraftName): Promise<void> {
  const isShown = async (sql: Sql): Promise<boolean> =>
    (await readShown(sql, name.roundKey))?.draft === name.draft;
  if (await isShown(ledger)) return;

  await ledger.transaction(async (sql) => {
    await lockRound(sql, name.roundKey);
    if (!(await isShown(sql))) await discardDraft(sql, name);
  });
}
