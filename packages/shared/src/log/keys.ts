// The records of the `keys` topic. They have a topic of their own so that a service which needs
// nothing else of the log has little to read. Revoking a key logs it again, under the same id.
import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { ROLES } from "../contracts/index.ts";
import { encodeRecord } from "./codec.ts";
import type { OutgoingMessage } from "./topics.ts";

/** Starts each managed key's secret. */
export const SECRET_PREFIX = "laurel_key_";

export const keyRecordSchema = z.object({
  keyId: z.string().max(64),
  secretHash: z.string(),
  name: z.string().max(100),
  role: z.enum(ROLES),
  boards: z.array(z.string()).max(100).nullable(),
  createdAt: z.int(),
  expiresAt: z.int().nullable(),
  /** Final, in whatever order the records are read. */
  revokedAt: z.int().nullable(),
});

export type KeyRecord = z.output<typeof keyRecordSchema>;

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("hex");
}

/** A secret is 256 random bits, so it needs neither a salt nor a slow hash. */
export function hashOfSecret(secret: string): string {
  return hash("sha256", secret, "base64");
}

export function keyMessage(record: KeyRecord): OutgoingMessage {
  return { topic: "keys", partition: 0, key: record.keyId, value: encodeRecord(record) };
}
