// Keeps every record and batch within LAUREL_KAFKA_MAX_MESSAGE_BYTES.
import type { OutgoingMessage } from "./topics.ts";

/** The most that Kafka's format adds to a batch, and to each record in it. */
const BATCH_OVERHEAD_BYTES = 61;
const RECORD_OVERHEAD_BYTES = 32;
/** Room for a dead letter's other fields. */
const DEAD_LETTER_OVERHEAD_BYTES = 4096;

/**
 * By type of record, the lists that mean the same when spread over several records. A correction
 * is not among them: a shard ignores a second record with its id.
 */
const DIVISIBLE_LISTS = new Map<unknown, string[]>([
  ["scores", ["scores"]],
  ["fold", ["scores", "withdraw"]],
  ["live-fold", ["scores", "withdraw"]],
  ["carry", ["players"]],
  ["seat", ["userIds"]],
  ["assign", ["players"]],
  ["holders", ["userIds"]],
]);

/** A record is over the limit and cannot be split. Nothing that was sent with it is logged. */
export class RecordTooLarge extends Error {
  override readonly name = "RecordTooLarge";

  constructor(
    readonly bytes: number,
    readonly maxBytes: number,
  ) {
    super(`A record takes ${bytes} bytes, and LAUREL_KAFKA_MAX_MESSAGE_BYTES allows ${maxBytes}.`);
  }
}

function bytesOf({ key, value }: OutgoingMessage): number {
  return RECORD_OVERHEAD_BYTES + Buffer.byteLength(key) + Buffer.byteLength(value ?? "");
}

/** A record must still fit if it is parked as a dead letter, which holds it in base64. */
function maxRecordBytes({ topic }: OutgoingMessage, maxBatchBytes: number): number {
  if (topic === "dead-letters") return maxBatchBytes - BATCH_OVERHEAD_BYTES;
  return Math.floor(((maxBatchBytes - DEAD_LETTER_OVERHEAD_BYTES) * 3) / 4);
}

/** The message itself if it fits, or else smaller ones that say the same, in order. */
export function splitToFit(message: OutgoingMessage, maxBatchBytes: number): OutgoingMessage[] {
  const [bytes, maxBytes] = [bytesOf(message), maxRecordBytes(message, maxBatchBytes)];
  if (bytes <= maxBytes) return [message];

  const halves = halvesOf(JSON.parse(String(message.value)));
  if (!halves) throw new RecordTooLarge(bytes, maxBytes);

  return halves.flatMap((half) =>
    splitToFit({ ...message, value: JSON.stringify(half) }, maxBatchBytes),
  );
}

function halvesOf(record: Record<string, unknown>): object[] | undefined {
  const names = DIVISIBLE_LISTS.get(record.type) ?? [];
  const lists = names.map((name) => [name, record[name] as unknown[]] as const);
  const count = lists.reduce((sum, [, items]) => sum + items.length, 0);
  if (count < 2) return undefined;

  const [first, second] = [{ ...record }, { ...record }];
  let room = Math.floor(count / 2);
  for (const [name, items] of lists) {
    first[name] = items.slice(0, room);
    second[name] = items.slice(room);
    room = Math.max(room - items.length, 0);
  }
  return [first, second];
}

/** Cuts a list of messages that each fit into batches that fit, in order. */
export function* batchesOf(
  messages: OutgoingMessage[],
  maxBatchBytes: number,
): Generator<OutgoingMessage[]> {
  let batch: OutgoingMessage[] = [];
  let batchBytes = BATCH_OVERHEAD_BYTES;

  for (const message of messages) {
    const bytes = bytesOf(message);
    if (batchBytes + bytes > maxBatchBytes) {
      yield batch;
      batch = [];
      batchBytes = BATCH_OVERHEAD_BYTES;
    }
    batch.push(message);
    batchBytes += bytes;
  }
  if (batch.length > 0) yield batch;
}
