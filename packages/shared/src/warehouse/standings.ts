import {
  groupingsOf,
  type Group,
  type GroupSize,
  type Rules,
  type Standing,
  type StandingTable,
} from "../ranking/index.ts";
import { StoreError } from "../runtime/index.ts";
import type { Statements } from "./statements.ts";

/** A copy that was found damaged is replaced, so its id is not trusted for long. */
const REMEMBER_COPY_MS = 1000;

/** The columns of `standing_rows` that make a `Standing`. */
export const STANDING_COLUMNS = `position, rank, ahead, user_id AS userId, score, subscore,
  finished_at AS finishedAt, nullIf(standing_rows.attributes, '') AS attributes,
  nullIf(group_places, '') AS groupPlaces`;

const FROM_COPY = "FROM standing_rows WHERE day = {day:Int32} AND copy_id = {copyId:UInt64}";
const SELECT_STANDINGS = `SELECT ${STANDING_COLUMNS} ${FROM_COPY}`;
const GROUP_NAME = "group_names[{grouping:UInt8}]";

/** The whole copy that counts for a round. */
export interface HeldRevision {
  copyId: number;
  day: number;
  revision: number;
  total: number;
  digest: string;
}

export interface RoundName {
  incarnation: string;
  key: string;
}

export async function readHeldRevision(
  statements: Statements,
  { incarnation, key }: RoundName,
): Promise<HeldRevision | undefined> {
  const [held] = await statements.rows<HeldRevision>(
    `SELECT copy_id AS copyId, day, revision, total, digest FROM current_copies
     WHERE incarnation = {incarnation:String} AND round_key = {key:String}`,
    { incarnation, key },
  );
  return held;
}

/** The standings of one revision in ClickHouse. Reads fail if that is not the one it holds. */
export class WarehouseStandings implements StandingTable {
  private held: HeldRevision | undefined;
  private heldAt = -Infinity;

  constructor(
    private readonly statements: Statements,
    private readonly round: RoundName & { rules: Rules },
    private readonly revision: number,
  ) {}

  async range(offset: number, limit: number): Promise<Standing[]> {
    return this.statements.rows(
      `${SELECT_STANDINGS} AND position BETWEEN {first:Int64} AND {last:Int64} ORDER BY position`,
      { ...(await this.copy()), first: offset + 1, last: offset + limit },
    );
  }

  /** The projection by user gives the positions, and the table the rest. */
  async find(userIds: string[]): Promise<Standing[]> {
    if (userIds.length === 0) return [];

    return this.statements.rowsFor(
      `${SELECT_STANDINGS} AND position IN (
        SELECT position ${FROM_COPY}
          AND user_hash IN (SELECT sipHash64(arrayJoin({userIds:Array(String)})))
          AND user_id IN {userIds:Array(String)})`,
      { userIds: [...new Set(userIds)] },
      { parameters: await this.copy() },
    );
  }

  async at(positions: number[]): Promise<Standing[]> {
    if (positions.length === 0) return [];

    return this.statements.rowsFor(
      `${SELECT_STANDINGS} AND position IN {positions:Array(UInt32)} ORDER BY position`,
      { positions: positions.toSorted((a, b) => a - b) },
      { parameters: await this.copy() },
    );
  }

  /** Reads the column of names from the top until the page is full, and then the page's rows. */
  async rangeIn({ grouping, name }: Group, offset: number, limit: number): Promise<Standing[]> {
    return this.statements.rows(
      `${SELECT_STANDINGS} AND position IN (
        SELECT position ${FROM_COPY} AND ${GROUP_NAME} = {name:String}
        ORDER BY position LIMIT {limit:UInt32} OFFSET {offset:UInt32})
       ORDER BY position`,
      { ...(await this.copyAnd(grouping)), name, offset, limit },
    );
  }

  async groupSizes(grouping: string, names?: string[]): Promise<GroupSize[]> {
    const parameters = await this.copyAnd(grouping);
    const where = (condition: string): string =>
      `SELECT ${GROUP_NAME} AS name, count() AS total ${FROM_COPY} AND ${condition} GROUP BY name`;

    return names
      ? this.statements.rowsFor(where("name IN {names:Array(String)}"), { names }, { parameters })
      : this.statements.rows(where("name != ''"), parameters);
  }

  /** ClickHouse counts an array's elements from 1. */
  private async copyAnd(grouping: string): Promise<Record<string, number>> {
    return {
      ...(await this.copy()),
      grouping: groupingsOf(this.round.rules).indexOf(grouping) + 1,
    };
  }

  private async copy(): Promise<Pick<HeldRevision, "day" | "copyId">> {
    if (performance.now() - this.heldAt > REMEMBER_COPY_MS) {
      this.held = await readHeldRevision(this.statements, this.round);
      this.heldAt = performance.now();
    }

    const { held } = this;
    if (held?.revision !== this.revision) {
      throw new StoreError("ClickHouse", `revision ${this.revision} of the round is not there`);
    }
    return { day: held.day, copyId: held.copyId };
  }
}
