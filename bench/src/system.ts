import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Laurel } from "@laurel/client";
import {
  answersReady,
  findLocalSystem,
  startLocalSystem,
  type FoundSystem,
} from "@laurel/local-stack";
import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  redisSettings,
} from "@laurel/shared/config";
import { Ledger, migrateLedger, SYNCED_SCORES, waitToCatchUp } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { RankStore } from "@laurel/shared/rank-store";
import { Warehouse } from "@laurel/shared/warehouse";
import type { CpuProfile, Figure } from "./figures.ts";
import type { Target } from "./load/connection.ts";
import { TOKEN_SETTINGS } from "./load/readers.ts";

export const ENTRY = join(import.meta.dirname, "..", "..", "dist", "laurel.js");
const MICROSECONDS_PER_TICK = 10_000;
const MAX_WAIT_MS = 1_800_000;

export interface Results {
  figures: Figure[];
  cpu: CpuProfile[];
}

/** The rate of some work, and the microseconds of CPU that each process spent on a unit of it. */
export interface Sample {
  perSecond: number;
  microseconds: Record<string, number>;
}

export interface Setup {
  /** Another build of the `laurel` command. */
  entry?: string;
  settings?: Record<string, string>;
}

export class Interrupted extends Error {}

/** A `laurel up` of the benchmark's own, on an empty data directory. */
export class BenchSystem {
  readonly target: Target;
  readonly laurel: Laurel;
  /** Never waits to try again, which would be counted in a time. */
  readonly impatient: Laurel;
  readonly log: Log;
  readonly ledger: Ledger;
  readonly ranks: RankStore;
  readonly warehouse: Warehouse;
  /** The processes whose CPU is counted. */
  readonly pids: Map<string, number>;

  private constructor(
    readonly found: FoundSystem,
    private readonly results: Results,
  ) {
    this.target = { port: Number(new URL(found.url).port), key: found.apiKey };
    this.laurel = new Laurel({ url: found.url, key: found.apiKey });
    this.ledger = new Ledger(mysqlSettings(found.env), { statementTimeoutMs: MAX_WAIT_MS });
    this.impatient = new Laurel({ url: found.url, key: found.apiKey, retries: 0 });
    this.log = new Log(kafkaSettings(found.env));
    this.ranks = new RankStore(redisSettings(found.env));
    this.warehouse = new Warehouse(clickhouseSettings(found.env)!);
    this.pids = new Map([
      ...found.processes.map(({ name, pid }) => [name, pid!] as const),
      ["generator", process.pid],
    ]);
  }

  static async use<T>(
    results: Results,
    work: (system: BenchSystem) => Promise<T>,
    { entry = ENTRY, settings = {} }: Setup = {},
  ): Promise<T> {
    const dataDir = await mkdtemp(join(tmpdir(), "laurel-bench-"));
    // Settings that name other stores must not bring a benchmark's load to them.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^LAUREL_(?!CACHE_DIR$)/.test(name)),
    );
    Object.assign(env, TOKEN_SETTINGS, settings);
    const running = await startLocalSystem({ entry, env, dataDir, report: console.error });
    const system = new BenchSystem(findLocalSystem(dataDir)!, results);
    // The benchmark reads this build's tables, which an earlier build can ignore.
    if (entry !== ENTRY) await migrateLedger(mysqlSettings(system.found.env));

    // The servers would outlive a benchmark that a signal ended at once.
    const done = new AbortController();
    const interruptions = ["SIGINT", "SIGTERM"].map(async (name): Promise<never> => {
      await once(process, name, { signal: done.signal });
      throw new Interrupted(name);
    });

    try {
      return await Promise.race([work(system), ...interruptions]);
    } finally {
      done.abort();
      system.ranks.close();
      await Promise.all([system.log.close(), system.ledger.close(), system.warehouse.close()]);
      await running.stop();
      await rm(dataDir, { recursive: true, force: true });
    }
  }

  /** One of the API's. */
  async metric(name: string, kind?: string): Promise<number> {
    const metrics = await (await fetch(`${this.found.url}/metrics`)).text();
    const labels = kind ? `{kind="${kind}"}` : "";
    return Number(new RegExp(`^${name}${labels} (\\d+)`, "m").exec(metrics)?.[1] ?? 0);
  }

  /** `laurel up` starts it again. */
  async restartApi(): Promise<void> {
    const { dataDir, url } = this.found;
    const pidNow = (): number | undefined =>
      findLocalSystem(dataDir)!.processes.find(({ name }) => name === "api")!.pid ?? undefined;
    const old = this.pids.get("api")!;

    process.kill(old, "SIGKILL");
    await until("the API", async () => (pidNow() ?? old) !== old && (await answersReady(url)));
    this.pids.set("api", pidNow()!);
  }

  report(figure: Figure): void {
    this.results.figures.push(figure);
  }

  /** Runs `work`, which gives how many units it did. Notes the CPU of each, and gives the rate. */
  async measure(name: string, work: () => Promise<number>): Promise<number> {
    return this.note(name, await this.sample(work));
  }

  async sample(work: () => Promise<number>): Promise<Sample> {
    const [before, startedAt] = [this.cpuMicroseconds(), performance.now()];
    const units = await work();
    const perSecond = (1000 * units) / (performance.now() - startedAt);

    const spent = [...this.cpuMicroseconds()].map(([process, total]) => [
      process,
      (total - before.get(process)!) / units,
    ]);
    return { perSecond, microseconds: Object.fromEntries(spent) };
  }

  /** Keeps a sample's CPU for the report, and gives its rate. */
  note(name: string, { perSecond, microseconds }: Sample): number {
    this.results.cpu.push({ name, microseconds });
    console.error(`  ${name}: ${Math.round(perSecond)}/s`);
    return perSecond;
  }

  /** The share of one core that Laurel and its stores use while nothing is asked of them. */
  async idleCores(seconds: number): Promise<number> {
    const total = (): number =>
      [...this.cpuMicroseconds()].reduce(
        (sum, [name, used]) => (name === "generator" ? sum : sum + used),
        0,
      );
    const before = total();
    await sleep(seconds * 1000);
    return (total() - before) / 1e6 / seconds;
  }

  reportPeakMemory(name: string, when: string): void {
    const value = peakMegabytes(this.pids.get(name)!);
    this.report({
      name: `Most memory of ${name}, ${when}`,
      value,
      unit: "MB",
      target: { atMost: 512 },
    });
  }

  /** A number from Redis's INFO. */
  async redisInfo(field: string): Promise<number> {
    const info = await this.ranks.use((redis) => redis.info());
    return Number(new RegExp(`^${field}:(\\d+)`, "m").exec(info)![1]);
  }

  /** A number from MySQL's status. */
  async ledgerStatus(name: string): Promise<number> {
    const [row] = await this.ledger.rows<{ Value: string }>("SHOW GLOBAL STATUS LIKE ?", [name]);
    return Number(row!.Value);
  }

  /** Of the scores topic. */
  logBytes(): number {
    const folder = join(this.found.dataDir, "kafka", "data");
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /\.scores-\d+\/\d+\.log$/.test(file))
      .reduce((bytes, file) => bytes + statSync(join(folder, file)).size, 0);
  }

  /** Of the tables' data and indexes. */
  async ledgerBytes(tables: string[]): Promise<number> {
    await this.ledger.rows("ANALYZE TABLE ??", [tables]);
    const [size] = await this.ledger.rows<{ bytes: number }>(
      `SELECT SUM(data_length + index_length) AS bytes FROM information_schema.tables
       WHERE table_schema = DATABASE() AND table_name IN (?)`,
      [tables],
    );
    return size!.bytes;
  }

  /** Waits for the work that a step left behind, so that the next is not charged for it. */
  async rest(): Promise<void> {
    const { signal } = new AbortController();
    await until("analytics", () => waitToCatchUp(this, SYNCED_SCORES, signal).then(() => true));
    for (let second = 0; second < 30 && (await this.idleCores(1)) > 0.4; second++);
  }

  cpuMicroseconds(): Map<string, number> {
    const usedBy = (pid: number): number => {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ");
      return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_PER_TICK;
    };
    return new Map([...this.pids].map(([name, pid]) => [name, usedBy(pid)]));
  }
}

export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

/** Asks until the answer is true. An error counts as not yet. */
export async function until(
  what: string,
  isDone: () => Promise<unknown>,
  restMs = 50,
): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  while (!(await isDone().catch(() => false))) {
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(restMs);
  }
}
