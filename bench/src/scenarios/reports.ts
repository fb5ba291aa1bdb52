// Reports and archived reads over a full day: 60 results for each player of the usual round.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serveEmbedded } from "@laurel/analytics-sync/embedded/server";
import { distribution } from "@laurel/analytics-sync/reports/distribution";
import { outliers } from "@laurel/analytics-sync/reports/outliers";
import { participationByDay } from "@laurel/analytics-sync/reports/participation";
import { retention } from "@laurel/analytics-sync/reports/retention";
import { Scope } from "@laurel/analytics-sync/reports/scope";
import { segments } from "@laurel/analytics-sync/reports/segments";
import { rulesSchema } from "@laurel/shared/ranking";
import { migrateWarehouse, Warehouse } from "@laurel/shared/warehouse";
import { readArchivedHistory } from "../../../services/query-api/src/history/sources.ts";
import type { Figure } from "../figures.ts";
import { FIRST_USER_ID, generateDay, INCARNATION } from "../load/day.ts";
import type { Results } from "../system.ts";

const CAPS = { timeoutMs: 120_000, memoryBytes: 4 * 2 ** 30 };
const RULES = rulesSchema.parse({
  ...{ order: "desc", decimals: 0, subscoreOrder: null, ties: "earliest" },
  ...{ keep: "best", shards: 4, derived: false },
});
const PAGE = { offset: 0, limit: 100 };

/** The median time of a read, which must find something. Its data is in the page cache. */
async function time(runs: number, read: (run: number) => Promise<unknown[]>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    if ((await read(run)).length === 0) throw new Error(`this found nothing: ${read}`);
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[runs >> 1]!);
}

async function measure(warehouse: Warehouse, size: number): Promise<Figure[]> {
  const players = await generateDay(warehouse, size);
  const day = (): Scope =>
    new Scope(warehouse, { incarnation: INCARNATION, order: "desc", decimals: 0 }, CAPS);
  const round = warehouse.standings({ incarnation: INCARNATION, key: "100", rules: RULES }, 1);
  const leaders = await round.range(0, 21);
  const someone = (run: number): string => String(FIRST_USER_ID + ((run * 104_729) % players));

  const figures: Figure[] = [];
  const add = (name: string, value: number, atMost?: number): void =>
    void figures.push({
      name: `A full day: ${name}`,
      value,
      unit: "ms",
      target: atMost ? { atMost } : undefined,
    });

  add("participation", await time(3, () => participationByDay(day(), PAGE)), 3000);
  add("distribution", await time(3, async () => (await distribution(day(), 20)).buckets), 3000);
  add("segments", await time(3, () => segments(day(), { attribute: "city" }, PAGE)), 3000);
  add("retention", await time(3, () => retention(day(), PAGE)), 3000);
  add("outliers", await time(3, () => outliers(day(), PAGE)), 3000);
  add(
    "a player's history",
    await time(21, (run) => readArchivedHistory(warehouse, { userId: someone(run), limit: 20 })),
    100,
  );
  add("an archived page", await time(21, (run) => round.range(Math.floor(run * 9000 * size), 100)));
  add("an archived rank", await time(21, (run) => round.find([leaders[run]!.userId])));
  return figures;
}

/** Runs the reports' own code on the embedded engine, through its socket. */
export async function reportsScenario(results: Results, players: number): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "laurel-bench-"));
  const socketPath = join(scratch, "socket");
  const server = await serveEmbedded(join(scratch, "day"), socketPath);
  const settings = { url: `unix://${socketPath}`, prefix: "laurel" };
  const warehouse = new Warehouse(settings);

  try {
    await migrateWarehouse(settings);
    results.figures.push(...(await measure(warehouse, players / 1_000_000)));
  } finally {
    await warehouse.close();
    await server.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
