// The causes that MySQL gives for a round's revisions, against the records that they stand for.
import { isDeepStrictEqual } from "node:util";
import { readCauses, type Cause, type Ledger } from "@laurel/shared/ledger";
import { REPLAY, type Finding } from "@laurel/shared/repair";
import { causeOf } from "../shard/effects.ts";
import { addCause, deleteCause } from "../tables/cause-store.ts";
import type { ShardInLog } from "./check-scores.ts";
import type { PartitionCopy } from "./partition-copy.ts";

/** One that is missing is no fault, since release 0.1.0 noted none. */
export async function* checkCauses(
  ledger: Ledger,
  copy: PartitionCopy,
  { round, shard }: ShardInLog,
  last: number,
): AsyncGenerator<Finding> {
  const name = { roundKey: round.key, shard };
  const stored = (await readCauses(ledger, round.key, shard)).filter(
    ({ offset }) => offset <= last,
  );
  if (stored.length === 0) return;

  const logged = new Map<number, Cause | undefined>();
  for await (const { record, offset } of copy.records(round, shard, stored[0]!.offset - 1, last)) {
    logged.set(offset, causeOf(record));
    if (record.type !== "erase") continue;

    for (const [at, cause] of logged) {
      if (cause?.userId === record.userId) logged.set(at, blank(cause));
    }
  }

  // An erasure may have come since `last`.
  const wrong = stored.filter(({ shard: _shard, offset, ...cause }) => {
    const right = logged.get(offset);
    return !right || ![right, blank(right)].some((each) => isDeepStrictEqual(each, cause));
  });
  if (wrong.length === 0) return;

  yield {
    state: "differs",
    store: "MySQL",
    round,
    what: `shard ${shard} differs from the log in the causes of its revisions`,
    cure: REPLAY,
    async mend() {
      for (const { offset } of wrong) {
        const cause = logged.get(offset);
        await deleteCause(ledger, name, offset);
        if (cause) await addCause(ledger, name, offset, cause);
      }
    },
  };
}

function blank(cause: Cause): Cause {
  return { ...cause, userId: null, reason: null };
}
