import { isDeepStrictEqual } from "node:util";
import { noteActivity } from "../runtime/index.ts";
import type { Sql } from "./ledger.ts";
import type { Share } from "./tasks.ts";

const ABSENT_AFTER_SECONDS = 6;

/**
 * Divides work among the running copies of a service, and elects the first of them. It only spares
 * double work: two copies that both believe they own something must not be able to corrupt it.
 */
export class Team {
  /** Undefined until MySQL has answered. */
  share: Share | undefined;

  constructor(
    private readonly ledger: Sql,
    private readonly name: string,
    private readonly workerId: string,
  ) {}

  /** Whether this copy does the work that cannot be divided. */
  get isFirst(): boolean {
    return this.share?.index === 0;
  }

  async checkIn(): Promise<void> {
    await this.ledger.run(
      "INSERT INTO worker VALUES (?, ?, NOW(3)) ON DUPLICATE KEY UPDATE seen_at = NOW(3)",
      [this.name, this.workerId],
    );
    const workers = await this.ledger.rows<{ id: string; absent: number }>(
      `SELECT worker_id AS id, seen_at < NOW(3) - INTERVAL ? SECOND AS absent
       FROM worker WHERE team = ? ORDER BY worker_id`,
      [ABSENT_AFTER_SECONDS, this.name],
    );

    const present = workers.filter((worker) => !worker.absent).map((worker) => worker.id);
    const index = present.indexOf(this.workerId);
    const share = index === -1 ? undefined : { index, count: present.length };
    if (!isDeepStrictEqual(share, this.share)) noteActivity();
    this.share = share;

    for (const { id, absent } of workers) if (absent) await this.remove(id);
  }

  /** Hands this copy's share over at once, rather than when it is missed. */
  async leave(): Promise<void> {
    await this.remove(this.workerId).catch(() => {});
  }

  private async remove(workerId: string): Promise<void> {
    await this.ledger.run("DELETE FROM worker WHERE team = ? AND worker_id = ?", [
      this.name,
      workerId,
    ]);
  }
}
