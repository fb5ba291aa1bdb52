// A season that has had a source round needs, of its next revision, only the terms that differ.
import { StillCatchingUp } from "@laurel/shared/ledger";
import { unpackScore, type PackedScore, type RoundDefinition } from "@laurel/shared/log";
import { isProvisional, type PlayerEvent } from "@laurel/shared/ranking";
import { PacedSender } from "../apply/paced-sender.ts";
import { isSameResult } from "../shard/change-player.ts";
import type { Stores } from "../stores.ts";
import { readTerms } from "../tables/event-store.ts";
import { readFoldOf } from "../tables/fold-store.ts";
import type { Chunk } from "./send-chunks.ts";

export interface FoldName {
  source: string;
  version: number;
}

/** Leaves out of a chunk what the season holds already. `held` is by user id. */
function withoutHeld(chunk: Chunk, held: Map<string, PlayerEvent>): Chunk {
  const settled = (userId: string): PlayerEvent | undefined => {
    const event = held.get(userId);
    return event && !isProvisional(event) ? event : undefined;
  };
  const isHeld = (packed: PackedScore): boolean => {
    const [event, term] = [settled(packed[0]), unpackScore(packed)];
    return (
      !!event &&
      !event.withdrawn &&
      isSameResult(event, term) &&
      event.attributes === term.attributes
    );
  };

  return {
    ...chunk,
    scores: chunk.scores.filter((packed) => !isHeld(packed)),
    withdraw: chunk.withdraw.filter((userId) => !settled(userId)?.withdrawn),
  };
}

/** The chunks of a fold, less what the season holds. Unless it has had a fold whole, that is all of them. */
export async function* changedTerms(
  stores: Stores,
  season: RoundDefinition,
  name: FoldName,
  chunks: AsyncIterable<Chunk>,
): AsyncGenerator<Chunk> {
  const lastEnded = async (): Promise<number> =>
    (await readFoldOf(stores.ledger, season, name.source)).ended;

  const ended = await lastEnded();
  if (ended === 0) return yield* chunks;
  if (ended < name.version - 1) await shutOutEarlierFolds(stores, season, name);

  const checkNotRestored = async (): Promise<void> => {
    if ((await lastEnded()) < name.version - 1)
      throw new StillCatchingUp("MySQL has gone back in time");
  };

  for await (const chunk of chunks) {
    const userIds = [...chunk.scores.map(([userId]) => userId), ...chunk.withdraw];
    await checkNotRestored();
    const held = await readTerms(stores.ledger, season, name.source, userIds);
    await checkNotRestored();

    yield withoutHeld(chunk, held);
  }
}

/**
 * A term that is left out keeps its old version, so a sender that stalled in a revision between the two
 * could still replace it. A shard ignores a fold that has ended, so this one begins, and ends those.
 */
async function shutOutEarlierFolds(
  stores: Stores,
  season: RoundDefinition,
  name: FoldName,
): Promise<void> {
  const sender = new PacedSender(stores, season);
  await sender.sendToAll(() => ({ type: "fold", ...name, scores: [], withdraw: [] }));
  await sender.sendToAll(() => ({ type: "fold-end", ...name, version: name.version - 1 }));
}
