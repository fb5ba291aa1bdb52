// Work that is owed for a round. A task is queued in the transaction that makes it necessary, and
// removed only when it is done, so a crash in between loses nothing.
import { randomInt } from "node:crypto";
import { groupBy } from "../runtime/index.ts";
import { joinedWrite } from "./joined.ts";
import type { Sql } from "./ledger.ts";

/** MySQL and the metrics know this kind of task as "fill". */
export const FOLD_SOURCES = "fill";

export const TASK_KINDS = [
  // Settlement: publish a revision, if one is due.
  "settle",
  // Settlement: send a source round's revision to the seasons that count it.
  "fold",
  // Settlement: send a season, new or just closed, what it lacks of its source rounds.
  FOLD_SOURCES,
  // Settlement: send an unsettled round's changes to the live seasons that count it.
  "live",
  // Settlement: send a league's round its divisions, and place the players who wait.
  "place",
  // Settlement: check the round's shards in the ranking store, and refill those not whole.
  "refill",
  // Settlement: delete standings that no revision uses.
  "tidy",
  // Settlement: let a settled round's players be found by their ids.
  "index",
  // Settlement: take a round that is marked archived out of MySQL.
  "archive",
  // Settlement: delete all that is stored for a round of a deleted board.
  "delete",
  // Settlement: carry out a board's pending voids. Its key stands for the board, and is no round's.
  "void",
  // Settlement: tell settled rounds of the bans that reach back. Its key is no round's either.
  "ban",
  // Round service: make the webhook deliveries for the round's revisions.
  "announce",
  // Round service: see a held revision approved. The task lasts as long as the hold does.
  "review",
  // Analytics: copy the round's published standings to ClickHouse.
  "sync",
] as const;
export type TaskKind = (typeof TASK_KINDS)[number];

export interface Task {
  kind: TaskKind;
  roundKey: string;
  /** Changes whenever the task is queued again, so that work asked for meanwhile is not dropped. */
  token: number;
}

/** Which of several copies of a service this is. Rounds are divided among them. */
export interface Share {
  index: number;
  count: number;
}

export async function queueTasks(
  sql: Sql,
  kind: TaskKind,
  roundKeys: string[],
  delayMs = 0,
): Promise<void> {
  if (roundKeys.length === 0) return;

  // Vitess would lock on its shards at once, in no order, and no MySQL sees a deadlock across them.
  if (sql.isVitess && roundKeys.length > 1) {
    for (const roundKey of roundKeys.toSorted()) await queueTasks(sql, kind, [roundKey], delayMs);
    return;
  }

  const token = randomInt(2 ** 47);
  const rows = [...roundKeys].sort().flatMap((roundKey) => [kind, roundKey, token, delayMs * 1000]);
  await sql.run(
    `INSERT INTO round_task (kind, round_key, token, due_at)
     VALUES ${roundKeys.map(() => "(?, ?, ?, NOW(3) + INTERVAL ? MICROSECOND)").join(",")}
     ON DUPLICATE KEY UPDATE token = VALUES(token), due_at = LEAST(due_at, VALUES(due_at))`,
    rows,
  );
}

/** Up to `limit` due tasks of each kind, longest waiting first. */
export function dueTasks(
  sql: Sql,
  kinds: TaskKind[],
  limit: number,
  share: Share = { index: 0, count: 1 },
): Promise<Task[]> {
  const ofKind = `(SELECT kind, round_key AS roundKey, token FROM round_task
    WHERE kind = ? AND due_at <= NOW(3) AND CRC32(round_key) % ? = ? ORDER BY due_at LIMIT ?)`;
  return sql.rows(
    kinds.map(() => ofKind).join(" UNION ALL "),
    kinds.flatMap((kind) => [kind, share.count, share.index, limit]),
  );
}

/** Every task of these kinds, due or not. */
export function readTasks(sql: Sql, kinds: TaskKind[]): Promise<Task[]> {
  const select = "SELECT kind, round_key AS roundKey, token FROM round_task WHERE kind IN (?)";
  return sql.rows(select, [kinds]);
}

/** One kind at a time and in key order, as `queueTasks` locks them, so that the two cannot deadlock. */
export const finishTask = joinedWrite(async (sql, tasks: Task[]) => {
  for (const [kind, group] of groupBy(tasks, (task) => task.kind)) {
    await sql.run(
      `DELETE /*+ INDEX(round_task PRIMARY) */ FROM round_task
       WHERE kind = ? AND round_key IN (?) AND (round_key, token) IN (?)`,
      [kind, group.map((task) => task.roundKey), group.map((task) => [task.roundKey, task.token])],
    );
  }
});

export async function findTask(
  sql: Sql,
  kind: TaskKind,
  roundKey: string,
): Promise<Task | undefined> {
  const select = `SELECT kind, round_key AS roundKey, token FROM round_task
    WHERE kind = ? AND round_key = ?`;
  return (await sql.rows<Task>(select, [kind, roundKey]))[0];
}

/** For rounds that are gone, whose task would not come due for a long time. */
export async function dropTasks(sql: Sql, kind: TaskKind, roundKeys: string[]): Promise<void> {
  await sql.run("DELETE FROM round_task WHERE kind = ? AND round_key IN (?)", [kind, roundKeys]);
}

export async function postponeTask(
  sql: Sql,
  { kind, roundKey, token }: Task,
  delayMs: number,
): Promise<void> {
  await sql.run(
    `UPDATE round_task SET due_at = NOW(3) + INTERVAL ? MICROSECOND
     WHERE kind = ? AND round_key = ? AND token = ?`,
    [delayMs * 1000, kind, roundKey, token],
  );
}

export async function hasTask(sql: Sql, kinds: TaskKind[], roundKey: string): Promise<boolean> {
  const found = await sql.rows("SELECT 1 FROM round_task WHERE kind IN (?) AND round_key = ?", [
    kinds,
    roundKey,
  ]);
  return found.length > 0;
}
