// The table round_team_member: each player's total in each of their teams. One who is hidden or
// banned has no rows.
import {
  literal,
  memberOf,
  SELECT_MEMBERS,
  type MemberRow,
  type Sql,
  type TeamMember,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { resultKey } from "@laurel/shared/ranking";
import { chunksOf, groupBy } from "@laurel/shared/runtime";
import type { MemberChange } from "../teams/totals.ts";
import { upsert } from "./bulk.ts";

const PLAYERS_PER_STATEMENT = 2500;
const TEAMS_PER_STATEMENT = 200;

const TABLE = {
  name: "round_team_member",
  key: ["round_key", "user_id", "team"],
  columns: ["result_key", "attributes"],
};

const listOf = (ids: string[]): string => ids.map((id) => literal(id)).join();

async function select(
  sql: Sql,
  round: RoundDefinition,
  statements: string[],
): Promise<TeamMember[]> {
  const pages: MemberRow[][] = [];
  for (const statement of statements) pages.push(await sql.rows(statement));
  return pages.flat().map((row) => memberOf(round, row));
}

/** By player. */
export async function readMemberships(
  sql: Sql,
  round: RoundDefinition,
  userIds: string[],
): Promise<Map<string, TeamMember[]>> {
  const ofRound = `${SELECT_MEMBERS} FORCE INDEX (PRIMARY) WHERE round_key = ${literal(round.key)}`;
  const statements = Array.from(
    chunksOf(userIds, PLAYERS_PER_STATEMENT),
    (chunk) => `${ofRound} AND user_id IN (${listOf(chunk)})`,
  );
  return groupBy(await select(sql, round, statements), ({ userId }) => userId);
}

/** By team, the members who count. */
export async function readCountingMembers(
  sql: Sql,
  round: RoundDefinition,
  teams: string[],
): Promise<Map<string, TeamMember[]>> {
  const { bestMembers } = round.rules.team!;
  const ofRound = `${SELECT_MEMBERS} FORCE INDEX (by_team) WHERE round_key = ${literal(round.key)}`;
  const bestOf = (team: string): string =>
    `(${ofRound} AND team = ${literal(team)} ORDER BY result_key, user_id LIMIT ${bestMembers})`;

  const statements = Array.from(chunksOf(teams, TEAMS_PER_STATEMENT), (chunk) =>
    bestMembers === null
      ? `${ofRound} AND team IN (${listOf(chunk)})`
      : chunk.map(bestOf).join(" UNION ALL "),
  );
  return groupBy(await select(sql, round, statements), ({ team }) => team);
}

export async function writeMemberChanges(
  sql: Sql,
  { key, rules }: RoundDefinition,
  changes: MemberChange[],
): Promise<void> {
  const rows = changes.flatMap(({ userId, team, after }) =>
    after ? [[key, userId, team, resultKey(rules, after), after.attributes]] : [],
  );
  await upsert(sql, TABLE, rows);

  const gone = changes.filter(({ after }) => !after).map(({ userId, team }) => [userId, team]);
  for (const chunk of chunksOf(gone, PLAYERS_PER_STATEMENT)) {
    await sql.run("DELETE FROM round_team_member WHERE round_key = ? AND (user_id, team) IN (?)", [
      key,
      chunk,
    ]);
  }
}

/** For a round whose events have left MySQL. With no pseudonym, the player's rows are deleted. */
export async function renameMember(
  sql: Sql,
  roundKey: string,
  userId: string,
  pseudonym: string | null,
): Promise<void> {
  const own = "WHERE round_key = ? AND user_id = ?";
  if (pseudonym !== null) {
    const rename = `UPDATE IGNORE round_team_member SET user_id = ? ${own}`;
    await sql.run(rename, [pseudonym, roundKey, userId]);
  }
  await sql.run(`DELETE FROM round_team_member ${own}`, [roundKey, userId]);
}

/** The next ids of a round's members, or of its teams. */
export async function readMemberIds(
  sql: Sql,
  roundKey: string,
  column: "user_id" | "team",
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>(
    `SELECT DISTINCT ${column} AS id FROM round_team_member
     WHERE round_key = ? AND ${column} > ? ORDER BY ${column} LIMIT ?`,
    [roundKey, after, limit],
  );
  return rows.map(({ id }) => id);
}
