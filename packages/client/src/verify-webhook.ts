import { Webhook } from "standardwebhooks";
import { LaurelError } from "./errors.ts";
import type { Round } from "./types/boards.ts";
import type { Schemas } from "./types/schemas.ts";

export interface WebhookEvent extends Omit<Schemas["RoundSettledEvent"], "type" | "data"> {
  /** Ignore types that you do not know. */
  type:
    Schemas["RoundSettledEvent"]["type"] | Schemas["RoundInReviewEvent"]["type"] | (string & {});
  data: Round;
}

/** The headers of a fetch `Request`, or those of a Node request. */
export type WebhookHeaders =
  { get(name: string): string | null } | Record<string, string | string[] | undefined>;

const SIGNED_HEADERS = ["webhook-id", "webhook-timestamp", "webhook-signature"];

/** Returns the event if it is signed with `secret` and recent. `body` is as it arrived, unparsed. */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: WebhookHeaders,
): WebhookEvent {
  const webhook = new Webhook(secret);
  const signed = Object.fromEntries(SIGNED_HEADERS.map((name) => [name, header(headers, name)]));

  try {
    return webhook.verify(body, signed) as WebhookEvent;
  } catch (cause) {
    const message = `The webhook is not genuine: ${(cause as Error).message}`;
    throw new LaurelError("invalid_signature", message, { cause });
  }
}

function header(headers: WebhookHeaders, name: string): string {
  if (typeof headers.get === "function") return headers.get(name) ?? "";

  const found = Object.entries(headers).find(([given]) => given.toLowerCase() === name);
  return String(found?.[1] ?? "");
}
