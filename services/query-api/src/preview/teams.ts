import { memberOf, SELECT_MEMBERS, type MemberRow, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  memberTotals,
  newPlayer,
  teamOf,
  teamTotal,
  type Member,
  type Player,
  type PlayerEvent,
} from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import { readNamedPlayers } from "./named-players.ts";

/** The teams of some corrected players, with the totals that hiding or restoring those would leave. */
export async function teamsAfter(
  sql: Sql,
  round: RoundDefinition,
  corrected: Player[],
): Promise<Player[]> {
  const { rules } = round;
  const named = new Map(corrected.map((player) => [player.userId, player]));
  const events = await readResults(sql, round, [...named.keys()]);
  const teams = [...new Set(events.flatMap(({ attributes }) => teamOf(rules, attributes) ?? []))];
  if (teams.length === 0) return [];

  const rows = await sql.rows<MemberRow>(
    `${SELECT_MEMBERS} FORCE INDEX (by_team) WHERE round_key = ? AND team IN (?)`,
    [round.key, teams],
  );
  const members: (Member & { team: string })[] = rows
    .filter(({ userId }) => !named.has(userId))
    .map((row) => memberOf(round, row));

  for (const [userId, own] of groupBy(events, (event) => event.userId)) {
    for (const [team, total] of memberTotals(rules, named.get(userId)!, own)) {
      members.push({ ...total, userId, team });
    }
  }

  const stored = await readNamedPlayers(sql, round, teams);
  const byTeam = groupBy(members, ({ team }) => team);
  return teams.map((team) => ({
    ...(named.get(team) ?? stored.get(team) ?? newPlayer(team)),
    counted: teamTotal(rules, byTeam.get(team) ?? []),
  }));
}

/** A team round has one shard. */
function readResults(
  sql: Sql,
  { key }: RoundDefinition,
  userIds: string[],
): Promise<(PlayerEvent & { userId: string })[]> {
  return sql.rows(
    `SELECT user_id AS userId, event_id AS eventId, score, COALESCE(subscore, 0) AS subscore,
       finished_at AS finishedAt, COALESCE(version, 0) AS version, attributes, FALSE AS withdrawn
     FROM round_score_event WHERE round_key = ? AND shard = 0 AND user_id IN (?) AND score IS NOT NULL`,
    [key, userIds],
  );
}
