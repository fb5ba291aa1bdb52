import {
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  hasReached,
  RESTORED_AUDIT,
  RESTORED_DEFINITIONS,
  StillCatchingUp,
  waitToReach,
  type Subscription,
} from "@laurel/shared/ledger";
import type { Positions } from "@laurel/shared/log";
import type { Stores } from "../stores.ts";

const INTO_MYSQL = [
  RESTORED_DEFINITIONS,
  APPLIED_MODERATION,
  APPLIED_SCORES,
  APPLIED_REVISIONS,
  APPLIED_PROFILES,
  RESTORED_AUDIT,
];

/** For work that takes "MySQL has no such row" as a fact, which a restore at any moment would undo. */
export class CaughtUp {
  private readonly goals = new Map<Subscription, Positions>();

  constructor(private readonly stores: Stores) {}

  /** Waits until MySQL holds all that the log holds now. */
  async wait(): Promise<void> {
    const { ledger, log, signal } = this.stores;

    // Side by side, here and below, so that they share their statements.
    await Promise.all(
      INTO_MYSQL.map(async (subscription) => {
        const goal = await log.ends(subscription.topic);
        await waitToReach(ledger, subscription, goal, signal);
        this.goals.set(subscription, goal);
      }),
    );
  }

  /** Fails if MySQL has gone back since `wait`. Call it after reading, and before acting. */
  async confirm(): Promise<void> {
    const reached = await Promise.all(
      [...this.goals].map(([subscription, goal]) =>
        hasReached(this.stores.ledger, subscription, goal),
      ),
    );
    if (reached.includes(false))
      throw new StillCatchingUp("MySQL has gone back in time, and is catching up");
  }
}
