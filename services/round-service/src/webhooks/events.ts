// Which events a round has had, and which of them a webhook is owed.
import { createHash } from "node:crypto";
import { WEBHOOK_EVENTS, type WebhookEvent } from "@laurel/shared/contracts";
import { approvedAt, type Reviewed } from "@laurel/shared/ledger";
import type { RoundDefinition, WebhookDefinition } from "@laurel/shared/log";

/** A delivery's id says which event it is. Never change these. */
const ID_PREFIXES: Record<WebhookEvent, string> = {
  "round.settled": "msg_",
  "round.in_review": "rvw_",
};

/** When the event happened to a revision. Undefined if it has not. */
export function timeOfEvent(event: WebhookEvent, reviewed: Reviewed): number | undefined {
  if (event === "round.settled") return approvedAt(reviewed);
  return reviewed.result?.hold ? reviewed.result.settledAt : undefined;
}

/** Since when the webhook has taken an event. Undefined if it does not. */
export function takesSince(webhook: WebhookDefinition, event: WebhookEvent): number | undefined {
  const { since, events = { "round.settled": since } } = webhook;
  return events[event] === undefined ? undefined : Math.max(events[event], since);
}

export function eventsOf(webhook: WebhookDefinition): WebhookEvent[] {
  return WEBHOOK_EVENTS.filter((event) => takesSince(webhook, event) !== undefined);
}

/** The `events` field of a webhook that is to take `wanted`. It is owed a new one from `now` on. */
export function storedEvents(
  wanted: WebhookEvent[],
  current: WebhookDefinition | undefined,
  now: number,
): Pick<WebhookDefinition, "events"> {
  if (!current?.events && wanted.every((event) => event === "round.settled")) return {};

  const sinceOf = (event: WebhookEvent): number => (current && takesSince(current, event)) ?? now;
  return { events: Object.fromEntries(wanted.map((event) => [event, sinceOf(event)])) };
}

/** The same after a replay, which is how a delivery is known to have been made. Never change it. */
export function deliveryIdOf(
  event: WebhookEvent,
  webhook: WebhookDefinition,
  round: RoundDefinition,
  revision: number,
): string {
  const name = `${webhook.webhookId}/${webhook.createdAt}/${round.key}/${revision}`;
  return ID_PREFIXES[event] + createHash("sha256").update(name).digest("hex").slice(0, 28);
}

export function eventOfDelivery(deliveryId: string): WebhookEvent {
  const named = WEBHOOK_EVENTS.find((event) => deliveryId.startsWith(ID_PREFIXES[event]));
  return named ?? "round.settled";
}
