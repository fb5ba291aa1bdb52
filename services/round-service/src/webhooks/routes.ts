import {
  decodeCursor,
  formatTime,
  idSchema,
  Problem,
  routes,
  type Delivery,
  type Webhook,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import type { Ledger } from "@laurel/shared/ledger";
import type { WebhookDefinition } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { pageOf, timePosition } from "../lists.ts";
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
  addRoute(app, routes.listWebhooks, async ({ query: { limit, cursor } }) => {
    const afterId = cursor ? decodeCursor(idSchema, cursor) : "";
    const rest = (await liveWebhooks(ledger)).filter(({ webhookId }) => webhookId > afterId);
    return pageOf(rest, limit, webhookJson, ({ webhookId }) => webhookId);
  });

  addRoute(app, routes.getWebhook, async ({ params: { webhook_id } }) => {
    return webhookJson(requireWebhook(await findWebhook(ledger, webhook_id), webhook_id));
  });

  addRoute(app, routes.putWebhook, async ({ params: { webhook_id }, body, reply }) => {
    checkWebhookFields(body);
    const { webhook, isNew } = await writer.write((write) =>
      putWebhook(write, webhook_id, body, cipher),
    );

    reply.code(isNew ? 201 : 200);
    return webhookJson(webhook);
  });

  addRoute(app, routes.deleteWebhook, async ({ params: { webhook_id } }) => {
    await writer.write((write) => deleteWebhook(write, webhook_id));
  });
}

export function addDeliveryRoutes(app: FastifyInstance, ledger: Ledger, sender: Sender): void {
  addRoute(app, routes.listDeliveries, async ({ params: { webhook_id }, query }) => {
    const { board_id: boardId, round_id: roundId, limit, cursor } = query;
    const after = cursor ? decodeCursor(timePosition, cursor) : undefined;
    const webhook = requireWebhook(await findWebhook(ledger, webhook_id), webhook_id);

    const rows = await listDeliveries(ledger, webhook, {
      boardId,
      roundId,
      after,
      limit: limit + 1,
    });
    return pageOf(rows, limit, deliveryJson, (row) => [row.settledAt, row.deliveryId]);
  });

  addRoute(app, routes.retryDelivery, async ({ params: { webhook_id, delivery_id } }) => {
    const webhook = requireWebhook(await findWebhook(ledger, webhook_id), webhook_id);
    const delivery = await resend(ledger, webhook, delivery_id);
    if (!delivery) {
      throw new Problem("not_found", "This webhook has no such delivery. List them for their ids.");
    }

    sender.wake();
    return deliveryJson(delivery);
  });
}
