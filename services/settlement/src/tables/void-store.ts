// The table board_void: every void, and the last dry run of each id that is still free.
import {
  parseDefinition,
  queueTasks,
  selectDefinitions,
  voidTaskKey,
  type Ledger,
  type Sql,
} from "@laurel/shared/ledger";
import { voidAfter, type VoidDefinition, type VoidRecord } from "@laurel/shared/log";

/** A void may name thousands of players. */
const PAGE_VOIDS = 50;

function selectVoids(sql: Sql, where: string, values: unknown[] = []): Promise<VoidDefinition[]> {
  const select = `SELECT definition FROM board_void WHERE ${where}`;
  return selectDefinitions(sql, ["void"], select, values);
}

export async function applyVoidDefinition(sql: Sql, record: VoidRecord): Promise<void> {
  const [known] = await selectVoids(sql, "void_id = ?", [record.voidId]);
  const next = voidAfter(known, record);
  if (next && next !== known) await writeVoid(sql, next);
}

export async function writeVoid(sql: Sql, definition: VoidDefinition): Promise<void> {
  const { voidId, incarnation, outcome, at } = definition;
  const taskKey = voidTaskKey(incarnation);

  await sql.run(
    `INSERT INTO board_void (void_id, task_key, pending, requested_at, definition) VALUES (?)
     ON DUPLICATE KEY UPDATE task_key = VALUES(task_key), pending = VALUES(pending),
       requested_at = VALUES(requested_at), definition = VALUES(definition)`,
    [[voidId, taskKey, outcome === null, at, JSON.stringify(definition)]],
  );
  if (outcome === null) await queueTasks(sql, "void", [taskKey]);
}

export async function deleteVoid(sql: Sql, voidId: string): Promise<void> {
  await sql.run("DELETE FROM board_void WHERE void_id = ?", [voidId]);
}

/** The oldest few of a board. */
export function readPendingVoids(sql: Sql, taskKey: string): Promise<VoidDefinition[]> {
  const where = `task_key = ? AND pending = TRUE ORDER BY requested_at, void_id LIMIT ${PAGE_VOIDS}`;
  return selectVoids(sql, where, [taskKey]);
}

/** Those of these voids that have an outcome. */
export async function readFinishedVoids(sql: Sql, voidIds: string[]): Promise<VoidDefinition[]> {
  if (voidIds.length === 0) return [];
  return selectVoids(sql, "void_id IN (?) AND pending = FALSE", [voidIds]);
}

export async function readVoidsNaming(
  sql: Sql,
  userId: string,
): Promise<{ voidId: string; pending: number }[]> {
  return sql.rows(
    `SELECT void_id AS voidId, pending FROM board_void
     WHERE JSON_CONTAINS(definition, ?, '$.filter.userIds')`,
    [JSON.stringify(userId)],
  );
}

export async function* allVoids(ledger: Ledger): AsyncGenerator<VoidDefinition[]> {
  const select = "SELECT definition FROM board_void";
  for await (const page of ledger.pages<{ definition: unknown }>(select, [], PAGE_VOIDS)) {
    yield page.map(({ definition }) => parseDefinition(["void"], definition));
  }
}
