// The table dead_letter. Each parked record itself is kept on the dead-letters topic.
import type { Topic } from "../log/index.ts";
import type { Sql } from "./ledger.ts";

export interface DeadLetter {
  /** `topic:partition:offset`, which is also its key on the dead-letters topic. */
  id: string;
  topic: Topic;
  partition: number;
  offset: number;
  reason: string;
  parkedAt: number;
}

const SELECT_LETTERS = `SELECT * FROM (
  SELECT CONCAT_WS(':', topic, kafka_partition, kafka_offset) AS id, topic,
    kafka_partition AS \`partition\`, kafka_offset AS \`offset\`, reason, parked_at AS parkedAt
  FROM dead_letter) AS letters`;

export async function insertDeadLetter(
  sql: Sql,
  { topic, partition, offset, reason }: Omit<DeadLetter, "id" | "parkedAt">,
): Promise<void> {
  await sql.run("INSERT IGNORE INTO dead_letter VALUES (?)", [
    [topic, partition, offset, reason, Date.now()],
  ]);
}

export function findDeadLetters(sql: Sql, ids: string[]): Promise<DeadLetter[]> {
  return sql.rows(`${SELECT_LETTERS} WHERE id IN (?)`, [ids]);
}

export function oldestDeadLetters(sql: Sql, limit: number): Promise<DeadLetter[]> {
  return sql.rows(`${SELECT_LETTERS} ORDER BY parkedAt, \`offset\` LIMIT ?`, [limit]);
}

/** Stops counting one letter or, with no offset, all those of a partition. */
export async function deleteDeadLetters(
  sql: Sql,
  { topic, partition, offset }: Pick<DeadLetter, "topic" | "partition"> & { offset?: number },
): Promise<void> {
  await sql.run(
    `DELETE FROM dead_letter WHERE topic = ? AND kafka_partition = ?
     ${offset === undefined ? "" : "AND kafka_offset = ?"}`,
    [topic, partition, offset],
  );
}
