import { Problem } from "@laurel/shared/contracts";
import {
  hasReached,
  LedgerConsumer,
  readPositions,
  type ConsumerOptions,
  type Sql,
} from "@laurel/shared/ledger";
import { Coalescer, pollUntil, StoreError } from "@laurel/shared/runtime";

const CATCH_UP_MS = 2000;

/**
 * Reads the service's own topic back into MySQL. Nearly always the records are there already;
 * after a restore they are not, and acting before they are would repeat what was done before.
 */
export class Follower<Record> {
  private readonly consumer: LedgerConsumer<Record>;
  private readonly checks = new Coalescer<void, number>(async (callers) => {
    const end = await this.waitForEnd();
    return callers.map(() => end);
  });
  private fault: unknown;

  /** `restore` may rely on all that `leader`'s topic held when the records were logged. */
  constructor(
    private readonly options: ConsumerOptions<Record>,
    private readonly restore: (sql: Sql, records: Record[]) => Promise<void>,
    private readonly leader?: { catchUp(): Promise<unknown> },
  ) {
    const limits = { waitMs: 1000, maxBytes: 2 ** 18, ...options.limits };
    this.consumer = new LedgerConsumer({ ...options, limits });
  }

  /** Call it in a loop. */
  async follow(): Promise<void> {
    try {
      const batch = await this.consumer.next([0]);
      if (batch) {
        const records = batch.records.map(({ record }) => record);
        await this.leader?.catchUp();
        await this.consumer.commit(batch, (sql) => this.restore(sql, records));
      }
      this.fault = undefined;
    } catch (error) {
      // A store that is down fails a catch-up by itself. A log that does not fit MySQL would not.
      this.fault = error instanceof StoreError || error instanceof Problem ? undefined : error;
      throw error;
    }
  }

  /** Gives the topic's end once MySQL holds all up to it, or fails with a 503. */
  catchUp(): Promise<number> {
    return this.checks.ask();
  }

  /** Fails if the database behind a transaction has gone back from what `catchUp` reached. */
  async checkNotRestored(sql: Sql, reached: number): Promise<void> {
    if (await hasReached(sql, this.options, new Map([[0, reached]]))) return;

    throw new Problem("unavailable", "MySQL was restored just now. Try again.");
  }

  private async waitForEnd(): Promise<number> {
    const { ledger, log, topic } = this.options;
    const end = (await log.ends(topic)).get(0) ?? 0;
    const hasRead = async (): Promise<boolean> => {
      if (this.fault) throw new Problem("unavailable", (this.fault as Error).message);

      const position = (await readPositions(ledger, this.options)).get(0);
      return position !== undefined && position >= end;
    };
    if (await pollUntil(hasRead, { withinMs: CATCH_UP_MS })) return end;

    throw new Problem("unavailable", `Still reading ${topic} back from the log. Try again.`);
  }
}
