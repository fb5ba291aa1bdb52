import { randomBytes } from "node:crypto";
import {
  decodeCursor,
  formatTime,
  idSchema,
  invalidField,
  pageOf,
  Problem,
  routes,
  type Key,
  type KeyFields,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import {
  auditMessage,
  changeIdOf,
  hashOfSecret,
  keyMessage,
  newSecret,
  type AuditRecord,
  type Change,
  type KeyRecord,
} from "@laurel/shared/log";
import type { LogStores } from "@laurel/shared/repair";
import type { FastifyInstance } from "fastify";
import type { Follower } from "../definitions/follower.ts";
import { timeOrNull } from "../rounds/round-json.ts";
import { countUnrevokedKeys, findKey, listKeys } from "./key-store.ts";

/** Every copy of every service holds them all in memory. */
const MAX_KEYS = 10_000;

function keyJson(key: KeyRecord): Key {
  return {
    key_id: key.keyId,
    name: key.name,
    role: key.role,
    boards: key.boards,
    expires_at: timeOrNull(key.expiresAt),
    created_at: formatTime(key.createdAt),
    revoked_at: timeOrNull(key.revokedAt),
  };
}

function newKey(fields: KeyFields, secret: string, now: number): KeyRecord {
  const { name, role, boards = null, expires_at: expiresAt = null } = fields;
  if (expiresAt !== null && expiresAt <= now) {
    throw invalidField("expires_at", `must not be in the past; it is now ${formatTime(now)}`);
  }

  return {
    // The time comes first, so that ids sort by age.
    keyId: `key_${now.toString(36).padStart(9, "0")}${randomBytes(4).toString("hex")}`,
    secretHash: hashOfSecret(secret),
    name: name.trim(),
    role,
    boards,
    createdAt: now,
    expiresAt,
    revokedAt: null,
  };
}

function keyChange(action: string, key: KeyRecord): Change {
  const { created_at, revoked_at, ...detail } = keyJson(key);
  return { action, boardId: null, detail, changeId: changeIdOf(action, key.keyId) };
}

export function addKeyRoutes(
  app: FastifyInstance,
  { ledger, log }: LogStores,
  keys: Follower<KeyRecord>,
): void {
  async function requireKey(keyId: string): Promise<KeyRecord> {
    await keys.catchUp();
    const key = await findKey(ledger, keyId);
    if (key) return key;

    const cure = "GET /v1/keys lists them. A key in settings is removed there.";
    throw new Problem("not_found", `There is no managed key "${keyId}". ${cure}`);
  }

  /** Waits for MySQL too, from which a new log would be made. */
  async function save(key: KeyRecord, entry: AuditRecord): Promise<void> {
    await log.append([auditMessage(entry), keyMessage(key)]);
    await keys.catchUp();
  }

  addRoute(app, routes.listKeys, async ({ query: { limit, cursor, status } }) => {
    const afterId = cursor ? decodeCursor(idSchema, cursor) : "";
    await keys.catchUp();

    const page = { afterId, limit: limit + 1, withRevoked: status === "all" };
    return pageOf(await listKeys(ledger, page), limit, keyJson, ({ keyId }) => keyId);
  });

  addRoute(app, routes.getKey, async ({ params }) => keyJson(await requireKey(params.key_id)));

  addRoute(app, routes.createKey, async ({ body, audit }) => {
    const secret = newSecret();
    const key = newKey(body, secret, Date.now());

    await keys.catchUp();
    if ((await countUnrevokedKeys(ledger)) >= MAX_KEYS) {
      throw new Problem("conflict", `There are ${MAX_KEYS} keys already. Revoke one first.`);
    }

    await save(key, audit(keyChange("key.create", key)));
    return { ...keyJson(key), secret };
  });

  addRoute(app, routes.revokeKey, async ({ params, audit }) => {
    const key = await requireKey(params.key_id);
    if (key.revokedAt !== null) return;

    await save({ ...key, revokedAt: Date.now() }, audit(keyChange("key.revoke", key)));
  });
}
