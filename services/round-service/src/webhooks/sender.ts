import {
  formatTime,
  type RoundInReviewEvent,
  type RoundSettledEvent,
} from "@laurel/shared/contracts";
import { findIncarnation, findRound, type Ledger, type StoredRound } from "@laurel/shared/ledger";
import { deliveryMessage, type Log, type WebhookDefinition } from "@laurel/shared/log";
import type { Logger } from "@laurel/shared/runtime";
import { Counter } from "prom-client";
import { Alarm } from "../alarm.ts";
import { publishedRevisions } from "../rounds/revisions.ts";
import { roundJson } from "../rounds/round-json.ts";
import { claimDue, storeFailure, webhooksWithDue } from "./delivery-queue.ts";
import { removeDelivery, storeDelivered, type StoredDelivery } from "./delivery-store.ts";
import { eventOfDelivery } from "./events.ts";
import { post, POST_TIMEOUT_MS, type Outcome } from "./post.ts";
import type { SecretCipher } from "./secret-cipher.ts";
import { findWebhook } from "./webhook-store.ts";

/** Each webhook has its own places, so one that hangs takes none from the others. */
const IN_FLIGHT_PER_WEBHOOK = 4;

const LEASE_MS = POST_TIMEOUT_MS + 5000;
const REST_MS = 500;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 3_600_000;

const NO_KEY =
  "no key in LAUREL_ENCRYPTION_KEYS opens its secret; put that key back, or PUT the webhook again";

const attempts = new Counter({
  name: "laurel_webhook_attempts_total",
  help: "Attempts to deliver a webhook",
  labelNames: ["outcome"],
});
for (const outcome of ["delivered", "failed"]) attempts.inc({ outcome }, 0);

export interface SenderParts {
  ledger: Ledger;
  log: Log;
  logger: Logger;
  cipher: SecretCipher;
  /** Resolves once MySQL knows every webhook and every past success that the log does. */
  catchUp(): Promise<unknown>;
  signal: AbortSignal;
}

/** Doubles with each failure. The jitter spreads out what failed together. */
function retryMsAfter(failures: number): number {
  const fullMs = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), MAX_RETRY_MS);
  return Math.round(fullMs * (0.75 + Math.random() / 4));
}

export class Sender {
  private readonly inFlight = new Map<Promise<void>, string>();
  private readonly alarm = new Alarm();

  constructor(private readonly parts: SenderParts) {}

  wake(): void {
    this.alarm.ring();
  }

  /** Starts the attempts that are due and have a place, then rests. Call it in a loop. */
  async sendDue(): Promise<void> {
    const { ledger, catchUp } = this.parts;
    const ids = (await webhooksWithDue(ledger)).filter((id) => this.placesFor(id) > 0);
    if (ids.length > 0) await catchUp();

    for (const id of ids) {
      const webhook = await findWebhook(ledger, id);
      if (!webhook) continue;

      for (const delivery of await claimDue(ledger, webhook, this.placesFor(id), LEASE_MS)) {
        this.start(webhook, delivery);
      }
    }
    await this.alarm.rest(REST_MS);
  }

  /** Waits for the attempts under way to be recorded. */
  async finish(): Promise<void> {
    await Promise.all(this.inFlight.keys());
  }

  private placesFor(webhookId: string): number {
    const taken = [...this.inFlight.values()].filter((id) => id === webhookId);
    return IN_FLIGHT_PER_WEBHOOK - taken.length;
  }

  private start(webhook: WebhookDefinition, delivery: StoredDelivery): void {
    const attempt: Promise<void> = this.attempt(webhook, delivery)
      .catch((err: unknown) => {
        const { deliveryId } = delivery;
        this.parts.logger.warn({ err, deliveryId }, "a delivery will be sent again");
      })
      .finally(() => {
        this.inFlight.delete(attempt);
        this.wake();
      });
    this.inFlight.set(attempt, webhook.webhookId);
  }

  private async attempt(webhook: WebhookDefinition, delivery: StoredDelivery): Promise<void> {
    const { ledger } = this.parts;
    const stored = await findRound(ledger, delivery.incarnation, delivery.roundId);
    if (!stored) return removeDelivery(ledger, delivery.deliveryId);

    await this.record(delivery, await this.send(webhook, delivery, stored));
  }

  private async send(
    webhook: WebhookDefinition,
    delivery: StoredDelivery,
    round: StoredRound,
  ): Promise<Outcome> {
    const secret = this.parts.cipher.decrypt(webhook);
    if (secret === undefined) return { status: null, error: NO_KEY };

    const event = await this.eventFor(round, delivery);
    if (!event) return { status: null, error: "the revision has not been replayed yet" };

    const message = { id: delivery.deliveryId, body: JSON.stringify(event) };
    return post({ url: webhook.url, secret }, message, this.parts.signal);
  }

  private async eventFor(
    stored: StoredRound,
    { deliveryId, revision: number, settledAt }: StoredDelivery,
  ): Promise<RoundSettledEvent | RoundInReviewEvent | undefined> {
    const { ledger } = this.parts;
    const revisions = await publishedRevisions(ledger, stored);
    const revision = revisions.find(({ revision }) => revision === number);
    if (!revision || !stored.result) return undefined;

    // The round as it was when the event happened.
    const type = eventOfDelivery(deliveryId);
    const lastApproved = type === "round.settled" ? number : number - 1;
    const approvals = stored.round.approvals?.filter((each) => each.revision <= lastApproved);
    const data = roundJson({
      board: (await findIncarnation(ledger, stored.round.incarnation))!,
      round: { ...stored.round, approvals },
      result: { ...stored.result, hold: undefined, ...revision },
    });
    return { type, timestamp: formatTime(settledAt), data };
  }

  private async record(delivery: StoredDelivery, outcome: Outcome): Promise<void> {
    const { ledger, log } = this.parts;
    const { lastStatus, lastError, nextAttemptAt, ...known } = delivery;
    const count = delivery.attempts + 1;
    attempts.inc({ outcome: outcome.error ? "failed" : "delivered" });

    if (outcome.error)
      return storeFailure(ledger, delivery.deliveryId, outcome, retryMsAfter(count));

    // The log comes first: a success known only to MySQL would be sent again after a restore.
    const deliveredAt = Math.max(Date.now(), (delivery.deliveredAt ?? 0) + 1);
    const record = { ...known, attempts: count, status: outcome.status!, deliveredAt };
    await log.append([deliveryMessage(record)]);
    await storeDelivered(ledger, [record]);
  }
}
