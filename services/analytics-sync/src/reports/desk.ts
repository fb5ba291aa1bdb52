import { Problem } from "@laurel/shared/contracts";
import { LoadGuard } from "@laurel/shared/http";
import type { StoredRound } from "@laurel/shared/ledger";
import { StoreError, type Logger } from "@laurel/shared/runtime";
import type { Warehouse } from "@laurel/shared/warehouse";
import pLimit from "p-limit";
import { ANALYTICS_OFF } from "../embedded/server.ts";
import { type Caps, OUT_OF_TIME, Scope, type Selection } from "./scope.ts";

/** Two, so that the embedded engine always has a thread left for the sync and archived rounds. */
const MAX_RUNNING = 2;
const MAX_IN_HAND = 32;

/** ClickHouse's codes for a query that ran out of time or memory. One that hangs gives no code. */
const CAP_CODES = [OUT_OF_TIME, "160", "241"];

function explain({ message, code }: StoreError): string {
  const offAt = message.indexOf(ANALYTICS_OFF);
  if (offAt >= 0) return message.slice(offAt);

  return CAP_CODES.includes(code ?? "")
    ? "ClickHouse did not finish within the caps on a report's time and memory. " +
        "Try again, or narrow the report with round_id, from or to. Retention reads all rounds up " +
        "to its last, so it may need a higher LAUREL_REPORT_SECONDS."
    : "ClickHouse cannot answer. Reports come back when it does; scores and boards go on.";
}

/** Lets reports at ClickHouse a few at a time, and turns its failures into answers. */
export class ReportDesk {
  private readonly guard = new LoadGuard("reports", MAX_IN_HAND);
  private readonly limit = pLimit(MAX_RUNNING);

  constructor(
    private readonly warehouse: Warehouse | undefined,
    private readonly caps: Caps,
    private readonly logger: Logger,
  ) {}

  run<Result>(selection: Selection, report: (scope: Scope) => Promise<Result>): Promise<Result> {
    return this.guard.run(() =>
      this.use(async (warehouse) => {
        // Its time runs while it waits for a turn.
        const scope = new Scope(warehouse, selection, this.caps);
        // A ClickHouse that hangs is noticed sooner by this small query than by the report.
        await warehouse.checkReady();
        return this.limit(() => report(scope));
      }),
    );
  }

  /** An empty report on one round would look like a round with no players. */
  async requireResults({ round, result }: StoredRound): Promise<void> {
    if (!result) {
      throw new Problem(
        "round_not_settled",
        "Reports cover settled rounds. Ask once it has settled.",
      );
    }
    if (!(await this.use((warehouse) => warehouse.heldRevision(round)))) {
      throw new Problem("not_yet_visible", "The round has not reached ClickHouse yet. Try again.");
    }
  }

  private async use<Result>(work: (warehouse: Warehouse) => Promise<Result>): Promise<Result> {
    if (!this.warehouse) {
      throw new Problem(
        "unavailable",
        `${ANALYTICS_OFF}. Set LAUREL_CLICKHOUSE_URL to turn it on.`,
      );
    }

    try {
      return await work(this.warehouse);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;

      this.logger.warn({ err: error }, "a report failed");
      throw new Problem("unavailable", explain(error), { retryAfterSeconds: 5 });
    }
  }
}
