import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { List } from "./types/leaderboards.ts";
import type { Delivery, Webhook } from "./types/operations.ts";
import type { Filters, Schemas, Writable } from "./types/schemas.ts";

export type WebhookPlan = Writable<Schemas["WebhookRequest"]>;

export class Webhooks extends Resource {
  list(options: ListOptions = {}): Paged<List<Webhook>> {
    return listAt(this.transport, "/v1/webhooks", options);
  }

  get(webhookId: string, { signal }: Abortable = {}): Promise<Webhook> {
    return this.transport.json({ path: route`/v1/webhooks/${webhookId}`, signal });
  }

  put(webhookId: string, plan: WebhookPlan): Promise<Webhook> {
    const path = route`/v1/webhooks/${webhookId}`;
    return this.transport.json({ method: "PUT", path, body: plan });
  }

  delete(webhookId: string): Promise<void> {
    return this.transport.json({ method: "DELETE", path: route`/v1/webhooks/${webhookId}` });
  }

  deliveries(
    webhookId: string,
    options: ListOptions & Filters<"listDeliveriesQuery"> = {},
  ): Paged<List<Delivery>> {
    return listAt(this.transport, route`/v1/webhooks/${webhookId}/deliveries`, options);
  }

  /** Sends a delivery again. */
  async retry(webhookId: string, deliveryId: string): Promise<void> {
    const path = route`/v1/webhooks/${webhookId}/deliveries/${deliveryId}/retry`;
    await this.transport.json({ method: "POST", path });
  }
}
