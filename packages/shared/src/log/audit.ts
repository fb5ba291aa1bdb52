// The records of the `audit` topic: who changed what. An erasure logs an entry again without the
// player, under the same key, and compaction then drops the first.
import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { MAX_AUDITED_PLAYERS, type Actor } from "../contracts/index.ts";
import { encodeRecord } from "./codec.ts";
import type { OutgoingMessage } from "./topics.ts";

export const auditRecordSchema = z.object({
  /** Sorts by time. */
  entryId: z.string().max(32),
  at: z.int(),
  keyId: z.string().max(64),
  keyName: z.string().max(100),
  action: z.string().max(32),
  boardId: z.string().max(64).nullable(),
  detail: z.record(z.string(), z.unknown()),
  /** Null keeps the place of a player who was erased. */
  userIds: z.array(z.string().max(128).nullable()),
  /** Of the entries that share one, only the first changed anything. */
  changeId: z.string().max(32).nullable(),
});

export type AuditRecord = z.output<typeof auditRecordSchema>;

/** A change, as the route that makes it describes it. */
export interface Change {
  /** A noun and a verb, such as `round.close`. */
  action: string;
  /** Null if it belongs to no one board. */
  boardId: string | null;
  /** In the API's words. It holds no secret and no player's id. */
  detail?: Record<string, unknown>;
  /** The players that it names. An erasure looks for them only here. */
  userIds?: string[];
  /** From `changeIdOf`, for a request that does nothing when it is sent again. */
  changeId?: string;
}

/** `names` tell one change of this kind from any other, such as a round's key and a correction's id. */
export function changeIdOf(kind: string, ...names: (string | number)[]): string {
  return hash("sha256", JSON.stringify([kind, ...names]), "base64url").slice(0, 22);
}

let entriesMade = 0;

/** The count keeps one copy's entries of one millisecond in order. */
function newEntryId(at: number): string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
  return hex(at, 12) + hex(entriesMade++ % 2 ** 24, 6) + randomBytes(7).toString("hex");
}

export function auditRecord(actor: Actor, change: Change, at: number = Date.now()): AuditRecord {
  const { action, boardId, detail = {}, userIds = [], changeId = null } = change;

  return {
    entryId: newEntryId(at),
    at,
    keyId: actor.key_id,
    keyName: actor.name,
    action,
    boardId,
    detail,
    userIds: userIds.slice(0, MAX_AUDITED_PLAYERS),
    changeId,
  };
}

/** A reason that is about the player alone, or spells out their id, goes with them. */
export function withoutPlayer(record: AuditRecord, userId: string): AuditRecord {
  const userIds = record.userIds.map((id) => (id === userId ? null : id));
  const { reason } = record.detail;
  const isPersonal =
    typeof reason === "string" && (userIds.every((id) => id === null) || reason.includes(userId));

  return { ...record, userIds, detail: { ...record.detail, ...(isPersonal && { reason: null }) } };
}

export function auditMessage(record: AuditRecord): OutgoingMessage {
  return { topic: "audit", partition: 0, key: record.entryId, value: encodeRecord(record) };
}
