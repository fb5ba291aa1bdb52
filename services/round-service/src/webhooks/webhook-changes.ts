import { isDeepStrictEqual } from "node:util";
import { invalidField, Problem, type WebhookFields } from "@laurel/shared/contracts";
import { checkBoard, type Caller } from "@laurel/shared/http";
import { findBoard, type Sql } from "@laurel/shared/ledger";
import type { WebhookDefinition } from "@laurel/shared/log";
import { Webhook } from "standardwebhooks";
import { requireBoard } from "../boards/board-changes.ts";
import type { Write } from "../definitions/writer.ts";
import { checkLiteralHost } from "./addresses.ts";
import { hurryPending } from "./delivery-store.ts";
import { storedEvents } from "./events.ts";
import type { SecretCipher } from "./secret-cipher.ts";
import { liveWebhooks, lockWebhook, MAX_WEBHOOKS, storeWebhook } from "./webhook-store.ts";

export function requireWebhook(
  found: WebhookDefinition | undefined,
  id: string,
  caller: Caller,
): WebhookDefinition {
  if (found?.deletedAt !== null) {
    throw new Problem("not_found", `There is no webhook "${id}". GET /v1/webhooks lists them.`);
  }

  checkBoard(caller, found.boardId);
  return found;
}

export function checkWebhookFields({ url, secret }: WebhookFields): void {
  const parsed = new URL(url);
  if (parsed.username || parsed.password) {
    throw invalidField("url", "must not hold a user or password; check the signature instead");
  }

  try {
    checkLiteralHost(parsed);
  } catch (error) {
    throw invalidField("url", `cannot be used: ${(error as Error).message}`);
  }

  try {
    new Webhook(secret).sign("", new Date(0), "");
  } catch {
    throw invalidField("secret", "must be whsec_ and base64, as from `openssl rand -base64 32`");
  }
}

export async function putWebhook(
  { sql, now }: Write,
  webhookId: string,
  { url, secret, board_id: boardId, events }: WebhookFields,
  cipher: SecretCipher,
  caller: Caller,
): Promise<{ webhook: WebhookDefinition; before: WebhookDefinition | undefined }> {
  const stored = await lockWebhook(sql, webhookId);
  const current = stored?.deletedAt === null ? stored : undefined;
  const keepsScope = current?.boardId === boardId;

  if (current) checkBoard(caller, current.boardId);
  if (boardId && !keepsScope) requireBoard(await findBoard(sql, boardId), boardId);
  if (!current && (await liveWebhooks(sql)).length >= MAX_WEBHOOKS) {
    throw new Problem("conflict", `There are ${MAX_WEBHOOKS} webhooks already. Delete one first.`);
  }

  // Encrypting again would give other bytes, and so make a change of a repeated request.
  const keepsSecret =
    current && cipher.isCurrent(current.secret) && cipher.decrypt(current) === secret;

  const webhook: WebhookDefinition = {
    type: "webhook",
    webhookId,
    version: (stored?.version ?? 0) + 1,
    createdAt: current?.createdAt ?? Math.max(now, (stored?.createdAt ?? 0) + 1),
    deletedAt: null,
    url,
    secret: keepsSecret ? current.secret : cipher.encrypt({ webhookId, secret }),
    boardId,
    since: keepsScope ? current.since : now,
    ...storedEvents(events, keepsScope ? current : undefined, now),
  };

  if (!isDeepStrictEqual({ ...webhook, version: current?.version }, current)) {
    await storeWebhook(sql, webhook, stored);
    // The change may be the cure for what they have been failing on.
    await hurryPending(sql, webhookId);
  }
  return { webhook, before: current };
}

export async function deleteWebhook(
  { sql, now }: Write,
  webhookId: string,
  caller: Caller,
): Promise<WebhookDefinition> {
  const current = requireWebhook(await lockWebhook(sql, webhookId), webhookId, caller);
  const deleted = { ...current, version: current.version + 1, deletedAt: now, secret: "" };

  await storeWebhook(sql, deleted, current);
  return current;
}

/** Stores the secret under the first key. Undefined if no key opens it, or it is deleted. */
export async function encryptAgain(
  sql: Sql,
  webhookId: string,
  cipher: SecretCipher,
): Promise<WebhookDefinition | undefined> {
  const stored = await lockWebhook(sql, webhookId);
  if (stored?.deletedAt !== null) return undefined;
  if (cipher.isCurrent(stored.secret)) return stored;

  const plain = cipher.decrypt(stored);
  if (plain === undefined) return undefined;

  const secret = cipher.encrypt({ webhookId, secret: plain });
  const webhook = { ...stored, version: stored.version + 1, secret };
  await storeWebhook(sql, webhook, stored);
  return webhook;
}
