import { join } from "node:path";
import { freePort, laurelServer, LOOPBACK, newSecret } from "@laurel/local-stack";
import { kafkaSettings, mysqlSettings } from "@laurel/shared/config";
import { Ledger } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { cleanEnvironment, ENTRY, runCommand } from "../../support/cli.ts";
import { eventually } from "../time.ts";
import { Controls } from "./controls.ts";
import { Process } from "./process.ts";
import { Proxy } from "./proxy.ts";
import { Stores } from "./stores.ts";

const CLICKHOUSE_SOCKET = "clickhouse.sock";

export const SERVICES = [
  "round-service",
  "ingest-gateway",
  "settlement",
  "query-api",
  "analytics-sync",
] as const;

export type Service = (typeof SERVICES)[number];

/** One `laurel serve` process, with a proxy on each of its links. */
export interface Copy {
  service: Service;
  process: Process;
  controls: Controls;
  links: Record<"client" | "kafka" | "mysql" | "redis" | "clickhouse", Proxy>;
  /** Where clients reach it. */
  url: string;
}

/** The stores, and two copies of every service. */
export class Cluster {
  readonly key = newSecret();
  readonly copies: Copy[] = [];
  /** The settings of a process that reaches MySQL and Redis with no proxy between. */
  readonly env: Record<string, string>;
  readonly commandControls: Controls;
  /** The suite's own connections, for aiming faults and for looking inside. */
  readonly ledger: Ledger;
  readonly log: Log;

  constructor(
    private readonly dir: string,
    readonly logDir: string,
    readonly stores: Stores,
  ) {
    this.env = {
      ...stores.settings,
      LAUREL_CLICKHOUSE_URL: `unix://${join(dir, CLICKHOUSE_SOCKET)}`,
      LAUREL_KAFKA_PARTITIONS: "4",
      LAUREL_KAFKA_REPLICAS: "1",
      LAUREL_ADMIN_KEYS: this.key,
    };

    this.commandControls = new Controls(join(dir, "command.json"));
    this.ledger = new Ledger(mysqlSettings(this.env));
    this.log = new Log(kafkaSettings(this.env));
  }

  get processes(): Process[] {
    return [...this.stores.all, ...this.copies.map((copy) => copy.process)];
  }

  copiesOf(service: Service): Copy[] {
    return this.copies.filter((copy) => copy.service === service);
  }

  async start(): Promise<void> {
    for (const store of this.stores.all) store.start();
    await Promise.all(this.stores.all.map((store) => store.ready()));

    await this.stores.backUpMysql("empty");
    await this.migrate();

    for (const service of SERVICES) {
      // The copy on the lower port does the work that is not shared out.
      const ports = [await freePort(), await freePort()].sort();
      for (const [index, port] of ports.entries()) {
        this.copies.push(await this.newCopy(service, `${service}-${index + 1}`, port));
      }
    }

    for (const copy of this.copies) copy.process.start();
    for (const copy of this.copies) await copy.process.ready();
  }

  laurel(...args: string[]): ReturnType<typeof runCommand> {
    return runCommand(args, { env: { ...this.env, ...this.commandControls.env } });
  }

  /** Tries again while a store is still coming back, as an operator would. */
  migrate(...flags: string[]): Promise<void> {
    return eventually(45_000, async () => {
      const { exitCode, stderr } = await this.laurel("migrate", ...flags);
      if (exitCode !== 0) throw new Error(`laurel migrate failed: ${stderr}`);
    });
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((process) => process.end()));

    this.stores.kafkaProxy.close();
    for (const proxy of this.copies.flatMap(({ links }) => Object.values(links))) proxy.close();
    await Promise.all([this.ledger.close(), this.log.close()]);
  }

  private async newCopy(service: Service, name: string, port: number): Promise<Copy> {
    const controls = new Controls(join(this.dir, `${name}.json`));

    const client = await Proxy.to(port);
    const mysql = await behindProxy(this.stores.mysql.server.url);
    const redis = await behindProxy(this.stores.redis.server.url);

    const ownSocket = join(this.dir, `${name}.sock`);
    const clickhouse = await Proxy.toSocket(join(this.dir, CLICKHOUSE_SOCKET), ownSocket);

    const env = cleanEnvironment({
      ...this.env,
      ...controls.env,
      LAUREL_MYSQL_URL: mysql.url,
      LAUREL_REDIS_URL: redis.url,
      // Two reads in a row make a round hot, so rounds keep moving between memory and the stores.
      LAUREL_HOT_READS_PER_SECOND: "1",
      // Only one process can open chDB. The others reach it through its socket.
      ...(name === "analytics-sync-2"
        ? { LAUREL_CHDB_DIR: join(this.dir, "clickhouse") }
        : { LAUREL_CLICKHOUSE_URL: `unix://${ownSocket}` }),
    });

    return {
      service,
      controls,
      process: new Process(laurelServer({ entry: ENTRY, service, port, env, name }), this.logDir),
      links: {
        client,
        kafka: this.stores.kafkaProxy,
        mysql: mysql.proxy,
        redis: redis.proxy,
        clickhouse,
      },
      url: `http://${LOOPBACK}:${client.port}`,
    };
  }
}

async function behindProxy(storeUrl: string): Promise<{ proxy: Proxy; url: string }> {
  const url = new URL(storeUrl);
  const proxy = await Proxy.to(Number(url.port));

  url.port = String(proxy.port);
  return { proxy, url: url.href };
}
