// Reading round_team_member, which settlement writes: each player's total in each of their teams.
import type { RoundDefinition } from "../log/index.ts";
import { entryOfKey, type Member } from "../ranking/index.ts";
import type { Sql } from "./ledger.ts";

export interface MemberRow {
  team: string;
  userId: string;
  /** The total, as the start of a sort key. */
  resultKey: string;
  attributes: string | null;
}

export interface TeamMember extends Member {
  team: string;
}

export const SELECT_MEMBERS = `SELECT team, user_id AS userId, result_key AS resultKey, attributes
  FROM round_team_member`;

export function memberOf({ rules }: RoundDefinition, row: MemberRow): TeamMember {
  const { team, userId, resultKey, attributes } = row;
  const { score, subscore, finishedAt } = entryOfKey(rules, resultKey);
  return { team, userId, score, subscore, finishedAt, attributes, version: 0 };
}

/** A team's next members, best first. */
export function readMemberRows(
  sql: Sql,
  roundKey: string,
  team: string,
  { resultKey, userId }: Pick<MemberRow, "resultKey" | "userId">,
  limit: number,
): Promise<MemberRow[]> {
  return sql.rows(
    `${SELECT_MEMBERS} FORCE INDEX (by_team) WHERE round_key = ? AND team = ?
       AND (result_key > ? OR (result_key = ? AND user_id > ?))
     ORDER BY result_key, user_id LIMIT ?`,
    [roundKey, team, resultKey, resultKey, userId, limit],
  );
}

/** The team rounds in which a player is a member, archived ones included. It seeks once in each. */
export async function roundsWithMember(sql: Sql, userId: string): Promise<string[]> {
  const select = "SELECT DISTINCT round_key AS roundKey FROM round_team_member";
  const keysOf = (rows: { roundKey: string }[]): string[] => rows.map(({ roundKey }) => roundKey);

  const all = keysOf(await sql.rows(select));
  if (all.length === 0) return [];

  const where = "FORCE INDEX (PRIMARY) WHERE round_key IN (?) AND user_id = ?";
  return keysOf(await sql.rows(`${select} ${where}`, [all, userId]));
}
