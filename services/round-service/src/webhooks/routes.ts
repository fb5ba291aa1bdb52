import {
  decodeCursor,
  formatTime,
  idSchema,
  isWithin,
  pageOf,
  Problem,
  routes,
  type Delivery,
  type Webhook,
} from "@laurel/shared/contracts";
import { addRoute, checkBoard, type Caller } from "@laurel/shared/http";
import type { Ledger } from "@laurel/shared/ledger";
import type { WebhookDefinition } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { webhookChange } from "../access/changes.ts";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { timePosition } from "../lists.ts";
import { timeOrNull } from "../rounds/round-json.ts";
import { listDeliveries, resend, type StoredDelivery } from "./delivery-store.ts";
import { eventOfDelivery, eventsOf } from "./events.ts";
import type { SecretCipher } from "./secret-cipher.ts";
import type { Sender } from "./sender.ts";
import {
  checkWebhookFields,
  deleteWebhook,
  putWebhook,
  requireWebhook,
} from "./webhook-changes.ts";
import { findWebhook, liveWebhooks } from "./webhook-store.ts";

function webhookJson(webhook: WebhookDefinition): Webhook {
  const { webhookId, url, boardId, createdAt } = webhook;
  return {
    webhook_id: webhookId,
    url,
    board_id: boardId,
    events: eventsOf(webhook),
    created_at: formatTime(createdAt),
  };
}

function deliveryJson(delivery: StoredDelivery): Delivery {
  return {
    delivery_id: delivery.deliveryId,
    event: eventOfDelivery(delivery.deliveryId),
    board_id: delivery.boardId,
    round_id: delivery.roundId,
    revision: delivery.revision,
    status: delivery.nextAttemptAt ? "pending" : "delivered",
    attempts: delivery.attempts,
    last_status: delivery.lastStatus,
    last_error: delivery.lastError,
    next_attempt_at: timeOrNull(delivery.nextAttemptAt?.getTime()),
    delivered_at: timeOrNull(delivery.deliveredAt),
  };
}

export function addWebhookRoutes(
  app: FastifyInstance,
  ledger: Ledger,
  writer: DefinitionWriter,
  cipher: SecretCipher,
): void {
  addRoute(app, routes.listWebhooks, async ({ query: { limit, cursor }, caller }) => {
    const afterId = cursor ? decodeCursor(idSchema, cursor) : "";
    const rest = (await liveWebhooks(ledger)).filter(
      ({ webhookId, boardId }) => webhookId > afterId && isWithin(caller.boards, boardId),
    );
    return pageOf(rest, limit, webhookJson, ({ webhookId }) => webhookId);
  });

  addRoute(app, routes.getWebhook, async ({ params: { webhook_id }, caller }) => {
    return webhookJson(requireWebhook(await findWebhook(ledger, webhook_id), webhook_id, caller));
  });

  addRoute(
    app,
    routes.putWebhook,
    async ({ params: { webhook_id }, body, reply, caller, audit }) => {
      checkWebhookFields(body);
      const { webhook, before } = await writer.write(
        (write) => putWebhook(write, webhook_id, body, cipher, caller),
        (saved) =>
          audit(
            webhookChange(
              saved.before ? "webhook.update" : "webhook.create",
              saved.webhook,
              saved.before,
            ),
          ),
      );

      reply.code(before ? 200 : 201);
      return webhookJson(webhook);
    },
  );

  addRoute(app, routes.deleteWebhook, async ({ params: { webhook_id }, caller, audit }) => {
    await writer.write(
      (write) => deleteWebhook(write, webhook_id, caller),
      (deleted) => audit(webhookChange("webhook.delete", deleted)),
    );
  });
}

export function addDeliveryRoutes(
  app: FastifyInstance,
  ledger: Ledger,
  writer: DefinitionWriter,
  sender: Sender,
): void {
  addRoute(app, routes.listDeliveries, async ({ params: { webhook_id }, query, caller }) => {
    const { board_id: boardId, round_id: roundId, limit, cursor } = query;
    const after = cursor ? decodeCursor(timePosition, cursor) : undefined;
    const webhook = requireWebhook(await findWebhook(ledger, webhook_id), webhook_id, caller);

    const rows = await listDeliveries(ledger, webhook, {
      // It may have been another board's webhook before.
      boards: caller.boards,
      boardId,
      roundId,
      isPendingOnly: query.status === "pending",
      after,
      limit: limit + 1,
    });
    return pageOf(rows, limit, deliveryJson, (row) => [row.settledAt, row.deliveryId]);
  });

  addRoute(app, routes.retryDelivery, async ({ params, caller, audit }) => {
    const { webhook_id, delivery_id } = params;
    const webhook = requireWebhook(await findWebhook(ledger, webhook_id), webhook_id, caller);

    const delivery = await writer.write(
      async ({ sql }) =>
        deliveryJson(requireDelivery(await resend(sql, webhook, delivery_id), caller)),
      ({ board_id: boardId, round_id, revision }) =>
        audit({ action: "delivery.retry", boardId, detail: { ...params, round_id, revision } }),
    );
    sender.wake();
    return delivery;
  });
}

function requireDelivery(found: StoredDelivery | undefined, caller: Caller): StoredDelivery {
  if (!found) {
    throw new Problem("not_found", "This webhook has no such delivery. List them for their ids.");
  }

  checkBoard(caller, found.boardId);
  return found;
}
