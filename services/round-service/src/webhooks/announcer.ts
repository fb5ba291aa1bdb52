import {
  areApprovalsLogged,
  findRoundByKey,
  finishTask,
  postponeTask,
  type Ledger,
  type Sql,
  type StoredRound,
  type Task,
} from "@laurel/shared/ledger";
import type { Revision, RoundDefinition, WebhookDefinition } from "@laurel/shared/log";
import { publishedRevisions } from "../rounds/revisions.ts";
import { addPending, type Owed } from "./delivery-store.ts";
import { deliveryIdOf, eventsOf, takesSince, timeOfEvent } from "./events.ts";
import { liveWebhooks } from "./webhook-store.ts";

const UNLOGGED_MS = 250;

/** Turns `announce` tasks into deliveries. MySQL must have caught up with the definitions. */
export async function announce(ledger: Ledger, tasks: Task[]): Promise<void> {
  const webhooks = await liveWebhooks(ledger);
  const done: Task[] = [];

  for (const task of tasks) {
    const stored = webhooks.length > 0 && (await findRoundByKey(ledger, task.roundKey));
    if (stored && !(await areApprovalsLogged(ledger, stored.round))) {
      await postponeTask(ledger, task, UNLOGGED_MS);
      continue;
    }

    if (stored) await addPending(ledger, await owedFor(ledger, stored, webhooks));
    done.push(task);
  }
  await Promise.all(done.map((task) => finishTask(ledger, task)));
}

/** For all of the round's revisions, since one task may stand for several. */
async function owedFor(
  sql: Sql,
  stored: StoredRound,
  webhooks: WebhookDefinition[],
): Promise<Owed[]> {
  const { round } = stored;
  if (!round.notify) return [];

  const revisions = await publishedRevisions(sql, stored);
  return webhooks
    .filter((webhook) => (webhook.boardId ?? round.boardId) === round.boardId)
    .flatMap((webhook) => revisions.flatMap((revision) => owedTo(webhook, round, revision)));
}

export function owedTo(
  webhook: WebhookDefinition,
  round: RoundDefinition,
  result: Revision,
): Owed[] {
  return eventsOf(webhook).flatMap((event) => {
    const at = timeOfEvent(event, { round, result });
    if (at === undefined || at < takesSince(webhook, event)!) return [];

    return {
      deliveryId: deliveryIdOf(event, webhook, round, result.revision),
      webhookId: webhook.webhookId,
      webhookCreatedAt: webhook.createdAt,
      incarnation: round.incarnation,
      boardId: round.boardId,
      roundId: round.roundId,
      revision: result.revision,
      settledAt: at,
    };
  });
}
