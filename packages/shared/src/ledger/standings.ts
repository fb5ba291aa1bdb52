import type { RoundDefinition } from "../log/index.ts";
import {
  groupingsOf,
  tierGroupings,
  type Group,
  type GroupSize,
  type RewardTier,
  type Standing,
  type StandingList,
  type StandingTable,
} from "../ranking/index.ts";
import type { Sql } from "./ledger.ts";
import { readPositions } from "./position-lists.ts";

/** How many of an archived round's standings stay in MySQL. */
export const KEPT_STANDINGS = 100;

const SELECT_STANDINGS = `SELECT position, final_rank AS \`rank\`, ahead, user_id AS userId, score,
  COALESCE(subscore, 0) AS subscore, finished_at AS finishedAt, attributes, group_places AS groupPlaces
  FROM round_standing WHERE round_key = ? AND draft = ?`;

const OF_GROUPING = "round_group WHERE round_key = ? AND draft = ? AND grouping_index = ?";

/** The standings of one draft in MySQL. */
export class LedgerStandings implements StandingTable {
  constructor(
    private readonly sql: Sql,
    private readonly round: RoundDefinition,
    private readonly draft: number,
  ) {}

  range(offset: number, limit: number): Promise<Standing[]> {
    return this.select("position BETWEEN ? AND ? ORDER BY position", [offset + 1, offset + limit]);
  }

  /** Two statements and no join, since the two tables have different sharding keys. */
  async find(userIds: string[]): Promise<Standing[]> {
    if (userIds.length === 0) return [];

    const found = await this.sql.rows<{ position: number }>(
      `SELECT position FROM user_score_history
       WHERE user_id IN (?) AND ends_at = ? AND round_key = ? AND draft = ?`,
      [userIds, this.round.endsAt, this.round.key, this.draft],
    );
    return this.at(found.map((row) => row.position));
  }

  async at(positions: number[]): Promise<Standing[]> {
    if (positions.length === 0) return [];
    return this.select("position IN (?) ORDER BY position", [positions]);
  }

  async rangeIn({ grouping, name }: Group, offset: number, limit: number): Promise<Standing[]> {
    const [rows, values] = [`${OF_GROUPING} AND name = ?`, [...this.keyOf(grouping), name]];
    return this.at(await readPositions(this.sql, [rows, values], offset, limit));
  }

  groupSizes(grouping: string, names?: string[]): Promise<GroupSize[]> {
    return this.sql.rows(
      `SELECT name, total FROM ${OF_GROUPING} AND chunk = 0 ${names ? "AND name IN (?)" : ""}`,
      [...this.keyOf(grouping), names],
    );
  }

  private keyOf(grouping: string): unknown[] {
    return [this.round.key, this.draft, groupingsOf(this.round.rules).indexOf(grouping)];
  }

  private select(condition: string, values: unknown[]): Promise<Standing[]> {
    return this.sql.rows(`${SELECT_STANDINGS} AND ${condition}`, [
      this.round.key,
      this.draft,
      ...values,
    ]);
  }
}

/**
 * Those of a draft's standings that hold a tier. The list is as long as the revision's `rewarded`,
 * and must not be read beyond that. It stays in MySQL when `standings` have left.
 */
export function holdersOf(
  sql: Sql,
  { round, draft, rewards }: { round: RoundDefinition; draft: number; rewards: RewardTier[] },
  standings: StandingTable,
): StandingList {
  if (tierGroupings(round.rules, rewards).length === 0) return standings;

  const rows = "round_reward_position WHERE round_key = ? AND draft = ?";
  return {
    range: async (offset, limit) =>
      standings.at(await readPositions(sql, [rows, [round.key, draft]], offset, limit)),
  };
}
