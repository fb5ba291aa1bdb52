// Opening, retrying and dropping the records that were parked.
import { UserError } from "@laurel/shared/config";
import {
  deleteDeadLetters,
  findDeadLetters,
  findRoundByKey,
  oldestDeadLetters,
  readShards,
  type DeadLetter,
  type Sql,
} from "@laurel/shared/ledger";
import {
  decodeRecord,
  shardMessage,
  shardRecordSchema,
  type RoundDefinition,
  type ShardRecord,
} from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import {
  isInScope,
  Tally,
  type Check,
  type Finding,
  type LogStores,
  type Scope,
} from "@laurel/shared/repair";
import { z } from "zod";
import { faultOf } from "../apply/apply-batch.ts";
import { hasErasureSince } from "../tables/erasure-store.ts";

const MAX_LETTERS = 10_000;

const parkedSchema = z.object({ value: z.base64().optional() });

export interface OpenedLetter extends DeadLetter {
  /** Undefined if the dead-letters topic no longer has it. */
  value?: Buffer;
  /** For a record of the scores topic that can be decoded. */
  record?: ShardRecord;
  round?: RoundDefinition;
}

/** The letters with these ids, or else the scope's, in the order that they were parked. */
export async function* openLetters(
  { ledger, log }: LogStores,
  scope: Scope,
  ids: string[] = [],
): AsyncGenerator<OpenedLetter> {
  const letters = await (ids.length > 0
    ? findDeadLetters(ledger, ids)
    : oldestDeadLetters(ledger, MAX_LETTERS));
  const unopened = new Map(letters.map((letter) => [letter.id, letter]));

  const unknown = ids.find((id) => !unopened.has(id));
  if (unknown) throw new UserError(`There is no dead letter "${unknown}".`);
  if (letters.length === 0) return;

  for await (const messages of log.scan("dead-letters")) {
    for (const { key, value } of messages) {
      const letter = unopened.get(String(key));
      const parked = letter && value && decodeRecord(parkedSchema, value);
      if (!letter || !parked || parked.status !== "ok") continue;

      unopened.delete(letter.id);
      const opened = await open(ledger, letter, Buffer.from(parked.record.value ?? "", "base64"));
      if (isInScope(scope, opened.round ?? {})) yield opened;
    }
  }
  if (!scope.boardId) yield* unopened.values();
}

async function open(sql: Sql, letter: DeadLetter, value: Buffer): Promise<OpenedLetter> {
  const decoded = letter.topic === "scores" && decodeRecord(shardRecordSchema, value);
  if (!decoded || decoded.status !== "ok") return { ...letter, value };

  const { record } = decoded;
  const stored = await findRoundByKey(sql, roundKeyOf(record.incarnation, record.roundId));
  return { ...letter, value, record, round: stored?.round };
}

/** Logs a letter's record again. Gives the reason instead, if it would only be parked again. */
export async function retryLetter(
  stores: LogStores,
  letter: OpenedLetter,
): Promise<string | undefined> {
  const { topic, value, record, round } = letter;
  if (!value) return "Kafka no longer holds it";
  if (topic !== "scores") return "a later record may have replaced it; run `laurel replay`";
  if (!record) return "it cannot be decoded";
  if (!round) return "its round is not in the log";

  const message = { ...shardMessage(round, record.shard, record), value };
  const fault = faultOf(round, { record, partition: message.partition });
  if (fault) return fault;

  const shards = await readShards(stores.ledger, round.key);
  if (shards.some(({ frozen }) => frozen)) return "its round has left MySQL";
  // A finished erasure keeps no id, so there is no telling whom it was for.
  if (await hasErasureSince(stores.ledger, record.at))
    return "a player was erased since, and it may name them";

  await stores.log.append([message]);
  await dropLetter(stores, letter);
}

/** Stops counting a letter. Its record stays on the dead-letters topic. */
export function dropLetter({ ledger }: LogStores, letter: DeadLetter): Promise<void> {
  return deleteDeadLetters(ledger, letter);
}

export function checkDeadLetters(stores: LogStores): Check {
  return {
    name: "dead letters",
    async *run(scope): AsyncGenerator<Finding> {
      const ids = new Tally();
      for await (const { id } of openLetters(stores, scope)) ids.add(id);
      if (ids.count === 0) return;

      const count = `${ids.count}${ids.count === MAX_LETTERS ? " or more" : ""}`;
      const what = `${count} dead letter${ids.count === 1 ? "" : "s"}: ${ids}`;
      yield { state: "differs", store: "Kafka", what, cure: "laurel dead-letters" };
    },
  };
}
