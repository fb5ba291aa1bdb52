import type { Ledger, Sql } from "@laurel/shared/ledger";
import {
  auditMessage,
  definitionMessage,
  type AuditRecord,
  type Definition,
  type Log,
} from "@laurel/shared/log";
import { Coalescer, StoreError } from "@laurel/shared/runtime";
import {
  markEntriesPublished,
  readUnpublishedEntries,
  storeEntries,
} from "../access/audit-store.ts";
import { checkClock } from "./clock-check.ts";
import type { Follower } from "./follower.ts";
import { markPublished, readUnpublished } from "./published-store.ts";

/** One transaction that changes definitions. */
export interface Write {
  sql: Sql;
  now: number;
  /** How many partitions the `scores` topic has. */
  partitions: number;
}

/** The loser of a race between two writes finds the winner's rows when it runs again. */
const RACES = ["ER_DUP_ENTRY", "ER_LOCK_DEADLOCK"];
const MAX_TRIES = 4;
const ENTRIES_AT_ONCE = 500;

/** The one way to change a definition: catch up with the log, commit unpublished, log, mark. */
export class DefinitionWriter {
  private readonly publishing = new Coalescer<void, void>(async (callers) => {
    await publishAll(this.ledger, this.log);
    return callers;
  });

  constructor(
    private readonly ledger: Ledger,
    private readonly log: Log,
    private readonly follower: Follower<Definition>,
  ) {}

  /**
   * Resolves once everything committed so far is logged, even if `work` changed nothing: it may
   * repeat a request that was committed and then failed. If `work` writes anything, the audit entry
   * that `describe` gives is committed with it.
   */
  async write<T>(
    work: (write: Write) => Promise<T>,
    describe?: (result: T) => AuditRecord,
  ): Promise<T> {
    const [reached] = await Promise.all([this.follower.catchUp(), checkClock(this.ledger)]);
    const result = await this.commit(describe ? audited(work, describe) : work, reached);

    await this.publishing.ask();
    return result;
  }

  /** Logs what a crash or an outage left unpublished. */
  async publishLeftovers(): Promise<void> {
    const { definitions } = await readUnpublished(this.ledger);
    if (definitions.length === 0) return;

    await this.follower.catchUp();
    await this.publishing.ask();
  }

  private async commit<T>(work: (write: Write) => Promise<T>, reached: number): Promise<T> {
    const { length: partitions } = await this.log.partitions("scores");

    for (let tries = 1; ; tries++) {
      try {
        return await this.ledger.transaction(async (sql) => {
          // Or it could give a version that the log already has to another change.
          await this.follower.checkNotRestored(sql, reached);
          return work({ sql, now: Date.now(), partitions });
        });
      } catch (error) {
        const lostRace = error instanceof StoreError && RACES.includes(error.code ?? "");
        if (!lostRace || tries === MAX_TRIES) throw error;
      }
    }
  }
}

function audited<T>(
  work: (write: Write) => Promise<T>,
  describe: (result: T) => AuditRecord,
): (write: Write) => Promise<T> {
  return async ({ sql, ...write }) => {
    let rowsWritten = 0;
    const counting: Sql = {
      isVitess: sql.isVitess,
      rows: (statement, values) => sql.rows(statement, values),
      async run(statement, values) {
        const matched = await sql.run(statement, values);
        rowsWritten += matched;
        return matched;
      },
    };

    const result = await work({ ...write, sql: counting });
    if (rowsWritten > 0) await storeEntries(sql, [describe(result)], { published: false });
    return result;
  };
}

export async function publishAll(ledger: Ledger, log: Log): Promise<void> {
  for (;;) {
    const { definitions, hasMore } = await readUnpublished(ledger);
    // Read second and logged first, so that no change is logged without its entry.
    await publishAuditEntries(ledger, log);
    await log.append(definitions.map(definitionMessage));
    await markPublished(ledger, definitions);
    if (!hasMore) return;
  }
}

async function publishAuditEntries(ledger: Ledger, log: Log): Promise<void> {
  for (let hasMore = true; hasMore;) {
    const entries = await readUnpublishedEntries(ledger, ENTRIES_AT_ONCE);
    if (entries.length === 0) return;

    await log.append(entries.map(auditMessage));
    await markEntriesPublished(ledger, entries);
    hasMore = entries.length === ENTRIES_AT_ONCE;
  }
}
