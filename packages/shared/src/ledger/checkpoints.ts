import type { Log, Positions, Topic } from "../log/index.ts";
import { pollUntil } from "../runtime/index.ts";
import { joinedSelect } from "./joined.ts";
import type { Sql } from "./ledger.ts";

/** Whose progress in which topic. */
export interface Subscription {
  consumer: string;
  topic: Topic;
}

/** The subscriptions that other services wait on. */
export const APPLIED_SCORES: Subscription = { consumer: "settlement", topic: "scores" };
export const APPLIED_REVISIONS: Subscription = { consumer: "settlement", topic: "revisions" };
export const APPLIED_PROFILES: Subscription = { consumer: "settlement", topic: "profiles" };
export const APPLIED_MODERATION: Subscription = { consumer: "settlement", topic: "definitions" };
export const RESTORED_DEFINITIONS: Subscription = {
  consumer: "round-service",
  topic: "definitions",
};
export const RESTORED_DELIVERIES: Subscription = { consumer: "round-service", topic: "deliveries" };
export const RESTORED_KEYS: Subscription = { consumer: "round-service", topic: "keys" };
export const RESTORED_AUDIT: Subscription = { consumer: "round-service", topic: "audit" };
export const SYNCED_SCORES: Subscription = { consumer: "analytics-sync", topic: "scores" };

export interface Checkpoint {
  partition: number;
  clusterId: string;
  nextOffset: number;
  consumed: number;
}

const selectCheckpoints = joinedSelect<Checkpoint & { name: string }>("name", (names) => [
  `SELECT CONCAT(consumer, ' ', topic) AS name, kafka_partition AS \`partition\`, cluster_id AS clusterId,
     next_offset AS nextOffset, consumed FROM log_checkpoint WHERE (consumer, topic) IN (?)`,
  [names.map((name) => name.split(" "))],
]);

export function readCheckpoints(
  sql: Sql,
  { consumer, topic }: Subscription,
): Promise<Checkpoint[]> {
  return selectCheckpoints(sql, `${consumer} ${topic}`);
}

export async function readPositions(sql: Sql, subscription: Subscription): Promise<Positions> {
  const checkpoints = await readCheckpoints(sql, subscription);
  return new Map(checkpoints.map(({ partition, nextOffset }) => [partition, nextOffset]));
}

export async function createCheckpoints(
  sql: Sql,
  { consumer, topic }: Subscription,
  partitions: number[],
  clusterId: string,
): Promise<void> {
  await sql.run(
    `INSERT IGNORE INTO log_checkpoint (consumer, topic, kafka_partition, cluster_id, next_offset)
     VALUES ?`,
    [partitions.map((partition) => [consumer, topic, partition, clusterId, 0])],
  );
}

export interface Move {
  partition: number;
  from: number;
  to: number;
  consumed: number;
}

/** False if the checkpoint is no longer at `from`: another copy moved it, or a restore did. */
export async function moveCheckpoint(
  sql: Sql,
  { consumer, topic }: Subscription,
  move: Move,
): Promise<boolean> {
  const matched = await sql.run(
    `UPDATE log_checkpoint SET next_offset = ?, consumed = consumed + ?
     WHERE consumer = ? AND topic = ? AND kafka_partition = ? AND next_offset = ?`,
    [move.to, move.consumed, consumer, topic, move.partition, move.from],
  );
  return matched === 1;
}

/** Moves checkpoints from wherever they are, to read a topic again. */
export async function setCheckpoints(
  sql: Sql,
  { consumer, topic }: Subscription,
  positions: Positions,
): Promise<void> {
  for (const [partition, offset] of positions) {
    await sql.run(
      "UPDATE log_checkpoint SET next_offset = ? WHERE consumer = ? AND topic = ? AND kafka_partition = ?",
      [offset, consumer, topic, partition],
    );
  }
}

export async function hasReached(
  sql: Sql,
  subscription: Subscription,
  goal: Positions,
): Promise<boolean> {
  const positions = await readPositions(sql, subscription);
  return [...goal].every(([partition, offset]) => (positions.get(partition) ?? 0) >= offset);
}

const MAX_WAIT_MS = 30_000;

export class StillCatchingUp extends Error {}

/** Waits until a consumer has passed `goal`. Fails after 30 s, or when `signal` aborts. */
export async function waitToReach(
  sql: Sql,
  subscription: Subscription,
  goal: Positions,
  signal: AbortSignal,
): Promise<void> {
  const patience = { withinMs: MAX_WAIT_MS, signal };
  if (await pollUntil(() => hasReached(sql, subscription, goal), patience)) return;

  const { consumer, topic } = subscription;
  throw new StillCatchingUp(`${consumer} is still catching up on ${topic}`);
}

/** Waits until a consumer has read all that its topic holds now. */
export async function waitToCatchUp(
  stores: { ledger: Sql; log: Log },
  subscription: Subscription,
  signal: AbortSignal,
): Promise<void> {
  await waitToReach(stores.ledger, subscription, await stores.log.ends(subscription.topic), signal);
}

export type StoredCheckpoint = Subscription & Omit<Checkpoint, "consumed">;

export function readAllCheckpoints(sql: Sql): Promise<StoredCheckpoint[]> {
  return sql.rows(
    `SELECT consumer, topic, kafka_partition AS \`partition\`, cluster_id AS clusterId,
       next_offset AS nextOffset FROM log_checkpoint`,
  );
}

/** The cluster id of a checkpoint while `migrate --new-log` works. No consumer will use it. */
const HELD = "new-log";

/**
 * Stops a partition's consumers, and gives the offset that they will go on from: `latest` at most.
 * That is kept as -1 - offset, which no goal reaches. An earlier attempt's offset stands, since
 * records may have been logged behind it.
 */
export async function holdCheckpoints(
  sql: Sql,
  topic: Topic,
  partition: number,
  latest: number,
): Promise<number> {
  const where = "WHERE topic = ? AND kafka_partition = ?";
  await sql.run(
    `UPDATE log_checkpoint SET cluster_id = ?,
       next_offset = IF(next_offset < 0, next_offset, -1 - LEAST(next_offset, ?)) ${where}`,
    [HELD, latest, topic, partition],
  );

  const [row] = await sql.rows<{ held: number }>(
    `SELECT MAX(next_offset) AS held FROM log_checkpoint ${where}`,
    [topic, partition],
  );
  return -1 - row!.held;
}

export async function releaseCheckpoints(sql: Sql, clusterId: string): Promise<void> {
  await sql.run(
    "UPDATE log_checkpoint SET cluster_id = ?, next_offset = -1 - next_offset WHERE cluster_id = ?",
    [clusterId, HELD],
  );
}
