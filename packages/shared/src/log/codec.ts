import { z } from "zod";

/** Every record is a JSON object with its version as `v`. This is the newest that can be read. */
export const RECORD_VERSION = 2;

export type RecordVersion = 1 | typeof RECORD_VERSION;

export type Decoded<Record> =
  | { status: "ok"; record: Record }
  /** Written by a later release. A reader must wait at it, so that an upgrade loses nothing. */
  | { status: "newer"; version: number }
  | { status: "undecodable"; reason: string };

/**
 * Give the oldest `version` whose readers understand all that this record uses. An older copy then
 * waits at a record that it would misread, and at no other.
 */
export function encodeRecord(record: object, version: RecordVersion = 1): string {
  return JSON.stringify({ v: version, ...record });
}

const versioned = z.object({ v: z.int().positive() });

export function decodeRecord<Record>(schema: z.ZodType<Record>, value: Buffer): Decoded<Record> {
  try {
    const json: unknown = JSON.parse(value.toString());
    const { v: version } = versioned.parse(json);
    if (version > RECORD_VERSION) return { status: "newer", version };

    return { status: "ok", record: schema.parse(json) };
  } catch (error) {
    return { status: "undecodable", reason: describeFault(error) };
  }
}

/** The parser's own message quotes the record, which may hold a player's data. */
function describeFault(error: unknown): string {
  if (!(error instanceof z.ZodError)) return "not JSON";

  const [issue] = error.issues;
  return `${issue?.path.join(".") || "record"}: ${issue?.message}`.slice(0, 200);
}
