import type { Webhook } from "@laurel/client";

export type EventName = NonNullable<Webhook["events"]>[number];

export const EVENT_LABELS: Record<EventName, string> = {
  "round.settled": "A round can be paid",
  "round.in_review": "A round waits for review",
};

export function eventsOf(webhook: Webhook | undefined): EventName[] {
  return webhook?.events ?? ["round.settled"];
}
