// Players wait for settlement, and only analysts for this stream. Both may share their machines, and do
// share Kafka and MySQL. So while settlement works through a burst, the stream waits for the lull.
import { APPLIED_SCORES, hasReached, readPositions } from "@laurel/shared/ledger";
import { pause } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";

const LOOK_EVERY_MS = 500;
const MAX_WAIT_MS = 60_000;

/** Ends when settlement is under half a second behind, or stands still, or after a minute. */
export async function giveWayToSettlement({ ledger, log, signal }: Stores): Promise<void> {
  const progress = async (): Promise<string> =>
    [...(await readPositions(ledger, APPLIED_SCORES))].join();
  const deadline = performance.now() + MAX_WAIT_MS;

  for (let stillLooks = 0; stillLooks < 4 && performance.now() < deadline && !signal.aborted;) {
    const [ends, before] = [await log.ends("scores"), await progress()];
    await pause(LOOK_EVERY_MS, signal);
    if (await hasReached(ledger, APPLIED_SCORES, ends)) return;

    stillLooks = (await progress()) === before ? stillLooks + 1 : 0;
  }
}
