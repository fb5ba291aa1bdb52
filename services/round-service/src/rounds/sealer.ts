import { APPLIED_SCORES, readPositions, type Ledger } from "@laurel/shared/ledger";
import { shardMessage, type Definition, type Log, type RoundDefinition } from "@laurel/shared/log";
import { partitionsOf } from "@laurel/shared/repair";
import { rest, upTo } from "@laurel/shared/runtime";
import { Counter } from "prom-client";
import type { Follower } from "../definitions/follower.ts";
import {
  dueSeals,
  msUntilNextSeal,
  SEAL_REST_SECONDS,
  sealAgainLater,
  stopSealing,
  type DueSeal,
} from "./seal-store.ts";

const ROUNDS_PER_APPEND = 200;

/** Less than the wait for the gateways, so a seal is always known of before it is due. */
const REST_MS = 1000;

const sealed = new Counter({
  name: "laurel_round_seals_total",
  help: "Times that a round was sealed, repeats included",
});

/** Seals the closed rounds that are due, or rests until one is. Call it in a loop. */
export async function sealRounds(
  { ledger, log }: { ledger: Ledger; log: Log },
  definitions: Follower<Definition>,
  signal: AbortSignal,
): Promise<void> {
  const waitMs = await msUntilNextSeal(ledger);
  if (waitMs > 0) return rest(REST_MS, signal, waitMs);

  await definitions.catchUp();
  const due = await dueSeals(ledger, ROUNDS_PER_APPEND);
  const waiting = due.filter(({ isSettled }) => !isSettled).map(({ round }) => round);
  const settled = due.filter(({ isSettled }) => isSettled).map(({ round }) => round);

  // Two copies may both get here. A second seal changes nothing.
  const unsealed = await lackingSeals({ ledger, log }, due);
  await log.append(
    unsealed.flatMap((round) =>
      upTo(round.rules.shards).map((shard) => shardMessage(round, shard, { type: "seal" })),
    ),
  );
  sealed.inc(unsealed.length);

  await sealAgainLater(
    ledger,
    waiting.map(({ key }) => key),
  );
  await stopSealing(
    ledger,
    settled.map(({ key }) => key),
  );
}

/** A seal is sent again only if it seems lost: settlement has read past it, and a shard has none. */
async function lackingSeals(
  { ledger, log }: { ledger: Ledger; log: Log },
  due: DueSeal[],
): Promise<RoundDefinition[]> {
  const lacking = due.filter(
    ({ round, isSettled, sealedShards }) => !isSettled && sealedShards < round.rules.shards,
  );
  if (lacking.every(({ seals }) => seals === 0)) return lacking.map(({ round }) => round);

  const pastSeals = await log.offsetsAt("scores", Date.now() - SEAL_REST_SECONDS * 1000);
  const applied = await readPositions(ledger, APPLIED_SCORES);
  const isRead = (partition: number): boolean =>
    (applied.get(partition) ?? 0) >= pastSeals.get(partition)!;

  return lacking
    .filter(({ round, seals }) => seals === 0 || partitionsOf(round).every(isRead))
    .map(({ round }) => round);
}
