import { holdFor, readRevisions, readShards, secondsSinceClose } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";
import { closeToSettledSeconds, settleSeconds } from "../metrics.ts";
import type { RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { finishDraft, type DraftName } from "../tables/draft-store.ts";
import { loggedBoard } from "./logged-board.ts";
import { publish, withDraft } from "./publish.ts";
import { proposeRevision } from "./revision-log.ts";
import { draftOfLatest, logNewHolders, noteHolders, noteLostRewards } from "./rewards.ts";
import { ShardsMoved, writeDraft } from "./write-draft.ts";

/** MySQL's scores do not give a revision that the log has. */
export class WrongScores extends Error {}

/** Writes the standings, logs them as the round's next revision, and publishes it. */
export async function makeRevision(stores: Stores, state: RoundState): Promise<void> {
  const { ledger } = stores;
  const { round, shards, revisions: earlier } = state;
  const endTimer = settleSeconds.startTimer();

  await withDraft(ledger, round, async (name) => {
    const { draft } = name;
    const { total, digest } = await writeDraft(stores, round, shards, draft);

    const board = await loggedBoard(stores, round.incarnation);
    // A round keeps the tiers that it first settled with.
    const rewards = earlier[0]?.rewards ?? board.rewards;
    const rewarded = await noteHolders(ledger, { round, draft, total, rewards });
    const judged = { round, draft, total, rewards, rewarded, earlier };
    await noteLostRewards(ledger, judged);
    await completeDraft(stores, state, name);
    await logNewHolders(stores, judged);

    await proposeRevision(stores, {
      type: "revision",
      roundKey: round.key,
      revision: earlier.length + 1,
      draft,
      settledAt: Date.now(),
      total,
      digest,
      offsets: shards.map((shard) => shard.appliedOffset),
      rewards,
      rewarded,
      ...holdFor(board.review, earlier),
    });

    const revisions = await readRevisions(ledger, round.key);
    if (revisions.at(-1)?.draft !== draft) throw new ShardsMoved();
    await publishDraft(stores, state, revisions, draft);
  });

  endTimer();
  if (earlier.length === 0) closeToSettledSeconds.observe(secondsSinceClose(round));
}

/** Writes again the standings of a revision that the log has, but this database has not. */
export function remakeRevision(stores: Stores, state: RoundState): Promise<void> {
  const { round, shards, revisions } = state;
  const { digest, total, revision } = revisions.at(-1)!;

  return withDraft(stores.ledger, round, async (name) => {
    const { draft } = name;
    const written = await writeDraft(stores, round, shards, draft);

    // An erasure alters the standings, and leaves the digest as it was published.
    const hasErasures = shards.some((shard) => shard.erasedOffset >= 0);
    if (written.total !== total || (written.digest !== digest && !hasErasures)) {
      throw new WrongScores(
        `The scores of ${round.boardId}/${round.roundId} do not give revision ${revision} as it was logged. ` +
          "Run `laurel verify`, and `laurel replay` for this round.",
      );
    }

    const judged = draftOfLatest(round, draft, revisions);
    await noteHolders(stores.ledger, judged);
    await noteLostRewards(stores.ledger, judged);
    await completeDraft(stores, state, name);
    await publishDraft(stores, state, revisions, draft);
  });
}

async function completeDraft(
  { ledger }: Stores,
  { shards }: RoundState,
  name: DraftName,
): Promise<void> {
  const now = await readShards(ledger, name.roundKey);
  const sawErasure = shards.some(
    ({ shard, erasedOffset }) => now[shard]?.erasedOffset !== erasedOffset,
  );
  if (sawErasure || !(await finishDraft(ledger, name))) throw new ShardsMoved();
}

async function publishDraft(
  { ledger, logger }: Stores,
  { round, shards }: RoundState,
  revisions: Revision[],
  draft: number,
): Promise<void> {
  const readAt = shards.map((shard) => shard.appliedOffset);
  if (!(await publish(ledger, { round, revisions, draft, readAt }))) throw new ShardsMoved();

  const { revision, total } = revisions.at(-1)!;
  logger.info({ board: round.boardId, round: round.roundId, revision, total }, "settled");
}
