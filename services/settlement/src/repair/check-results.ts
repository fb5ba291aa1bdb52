import { REPLAY, Tally, type Check, type Finding } from "@laurel/shared/repair";
import type { Stores } from "../stores.ts";
import { copyRevisionToResult, unreadableResults } from "../tables/result-store.ts";

/** A result that cannot be read would stop every later check, since they all list rounds. */
export function checkResults({ ledger }: Stores): Check {
  return {
    name: "results with their format",
    async *run(_scope, advance): AsyncGenerator<Finding> {
      const roundKeys = await unreadableResults(ledger, advance);
      if (roundKeys.length === 0) return;

      yield {
        state: "differs",
        store: "MySQL",
        what: `results cannot be read for the round keys ${new Tally(roundKeys)}`,
        cure: REPLAY,
        isFatal: true,
        async mend() {
          for (const roundKey of roundKeys) await copyRevisionToResult(ledger, roundKey);
        },
      };
    },
  };
}
