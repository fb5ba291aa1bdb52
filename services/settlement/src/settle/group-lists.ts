import { POSITIONS_PER_ROW } from "@laurel/shared/ledger";
import { groupingsOf, groupPlacesOf, type Rules, type Standing } from "@laurel/shared/ranking";
import type { GroupRow } from "../tables/group-store.ts";

const ROWS_AT_ONCE = 1000;

interface Members {
  total: number;
  /** The first row is kept back, since it holds the total. */
  first: number[];
  latest: number[];
}

/** Turns standings, in board order, into rows that list each group's members. */
export class GroupLists {
  /** By grouping, then name. */
  private readonly groups: Map<string, Members>[];

  constructor(private readonly rules: Rules) {
    this.groups = groupingsOf(rules).map(() => new Map());
  }

  /** Gives the rows that these standings filled. */
  add(standings: Standing[]): GroupRow[] {
    const groupings = groupingsOf(this.rules);
    const rows: GroupRow[] = [];
    if (groupings.length === 0) return rows;

    for (const standing of standings) {
      for (const [grouping, { name }] of groupPlacesOf(this.rules, standing)) {
        const index = groupings.indexOf(grouping);
        const members = this.membersOf(index, name);
        members.latest.push(standing.position);
        members.total += 1;
        if (members.latest.length < POSITIONS_PER_ROW) continue;

        if (members.latest !== members.first) rows.push(latestRow(index, name, members));
        members.latest = [];
      }
    }
    return rows;
  }

  /** Gives all the other rows, a few at a time. */
  *finish(): Generator<GroupRow[]> {
    let rows: GroupRow[] = [];

    for (const [grouping, groups] of this.groups.entries()) {
      // MySQL takes rows quickest in the order of their key.
      for (const name of [...groups.keys()].sort()) {
        const members = groups.get(name)!;
        const { total, first, latest } = members;
        rows.push({ grouping, name, chunk: 0, total, positions: first });
        if (latest !== first && latest.length > 0) rows.push(latestRow(grouping, name, members));
        if (rows.length < ROWS_AT_ONCE) continue;

        yield rows;
        rows = [];
      }
    }
    yield rows;
  }

  private membersOf(grouping: number, name: string): Members {
    let members = this.groups[grouping]!.get(name);
    if (!members) {
      const first: number[] = [];
      this.groups[grouping]!.set(name, (members = { total: 0, first, latest: first }));
    }
    return members;
  }
}

function latestRow(grouping: number, name: string, { total, latest }: Members): GroupRow {
  const chunk = Math.floor((total - 1) / POSITIONS_PER_ROW);
  return { grouping, name, chunk, total: null, positions: latest };
}
