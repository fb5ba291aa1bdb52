import {
  bestFirst,
  countBefore,
  offsetAround,
  type Rules,
  type Standing,
  type StandingTable,
} from "@laurel/shared/ranking";
import { chunksOf, Coalescer } from "@laurel/shared/runtime";
import { Problem } from "@laurel/shared/http";
import type { EntryPage, PageStart, RoundReader } from "./reader.ts";

const PLAYERS_PER_STATEMENT = 2000;

/** Reads one revision of a settled round, from MySQL or ClickHouse. */
export class TableReader implements RoundReader {
  private readonly finder = new Coalescer((lists: string[][]) => this.findAll(lists));

  constructor(
    private readonly table: StandingTable,
    private readonly rules: Rules,
    private readonly total: number,
  ) {}

  async page(start: PageStart, limit: number): Promise<EntryPage> {
    const { total, table, rules } = this;
    const offset =
      "score" in start
        ? await countBefore(
            table,
            total,
            ({ score }) => bestFirst(rules.order, score - start.score) < 0,
          )
        : start.offset;

    const wanted = Math.min(limit, total - offset);
    if (wanted <= 0) return { total, entries: [] };

    const entries = await table.range(offset, wanted);
    if (entries.length < wanted)
      throw new Problem("unavailable", "The round was revised or archived just now. Try again.");
    return { total, entries };
  }

  async around(userId: string, radius: number): Promise<EntryPage> {
    const [own] = await this.finder.ask([userId]);
    if (!own) return { total: this.total, entries: [] };

    return this.page({ offset: offsetAround(own.position, radius, this.total) }, 2 * radius + 1);
  }

  async find(userIds: string[]): Promise<EntryPage<Standing>> {
    const entries = await this.finder.ask(userIds);
    return { total: this.total, entries: entries.sort((a, b) => a.position - b.position) };
  }

  async attributesOf(userId: string): Promise<string | null> {
    return (await this.finder.ask([userId]))[0]?.attributes ?? null;
  }

  private async findAll(lists: string[][]): Promise<Standing[][]> {
    const found = new Map<string, Standing>();
    for (const userIds of chunksOf([...new Set(lists.flat())], PLAYERS_PER_STATEMENT)) {
      for (const standing of await this.table.find(userIds)) found.set(standing.userId, standing);
    }
    return lists.map((userIds) => userIds.flatMap((userId) => found.get(userId) ?? []));
  }
}
