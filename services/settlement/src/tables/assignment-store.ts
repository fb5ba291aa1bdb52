// The table league_assignment: divisions that an operator chose while no round took scores.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import { assignmentKey, type AssignmentDefinition } from "@laurel/shared/log";
import { PAGE_ROWS, upsert } from "./bulk.ts";

const TABLE = {
  name: "league_assignment",
  key: ["incarnation", "follows", "user_id"],
  columns: ["division"],
};

const SELECT = `SELECT 'assignment' AS type, incarnation, user_id AS userId, division, follows
  FROM league_assignment`;

/** Those that the round after `follows` takes. */
export type AssignmentScope = Pick<AssignmentDefinition, "incarnation" | "follows">;

/** They must be in the log's order, since a player's last one counts. */
export async function writeAssignments(sql: Sql, logged: AssignmentDefinition[]): Promise<void> {
  const last = [...new Map(logged.map((each) => [assignmentKey(each), each])).values()];
  const chosen = last.filter(({ division }) => division !== null);
  await upsert(
    sql,
    TABLE,
    chosen.map((each) => [each.incarnation, each.follows, each.userId, each.division]),
  );

  for (const { incarnation, follows, userId } of last.filter(({ division }) => division === null)) {
    await sql.run(
      "DELETE FROM league_assignment WHERE incarnation = ? AND follows = ? AND user_id = ?",
      [incarnation, follows, userId],
    );
  }
}

/** A league may have been given all its players so, which is too many for one statement. */
export async function deleteAssignments(sql: Sql, incarnation: string): Promise<void> {
  const statement = `DELETE FROM league_assignment WHERE incarnation = ? LIMIT ${PAGE_ROWS}`;
  while ((await sql.run(statement, [incarnation])) === PAGE_ROWS);
}

/** The next of them, by user id. */
export function readAssignmentPage(
  sql: Sql,
  { incarnation, follows }: AssignmentScope,
  after: string,
  limit: number,
): Promise<AssignmentDefinition[]> {
  return sql.rows(
    `${SELECT} WHERE incarnation = ? AND follows = ? AND user_id > ? ORDER BY user_id LIMIT ?`,
    [incarnation, follows, after, limit],
  );
}

export function readAssignments(
  sql: Sql,
  { incarnation, follows }: AssignmentScope,
  userIds: string[],
): Promise<AssignmentDefinition[]> {
  return sql.rows(`${SELECT} WHERE incarnation = ? AND follows = ? AND user_id IN (?)`, [
    incarnation,
    follows,
    userIds,
  ]);
}

export function readAssignmentsOf(sql: Sql, userId: string): Promise<AssignmentDefinition[]> {
  return sql.rows(`${SELECT} WHERE user_id = ?`, [userId]);
}

export function allAssignments(ledger: Ledger): AsyncIterable<AssignmentDefinition[]> {
  return ledger.pages(SELECT, [], PAGE_ROWS);
}
