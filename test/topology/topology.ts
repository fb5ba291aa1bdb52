import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Child,
  freePort,
  laurelServer,
  migrate,
  newSecret,
  type Server,
} from "@laurel/local-stack";
import { clickhouseSettings } from "@laurel/shared/config";
import { migrateWarehouse } from "@laurel/shared/warehouse";
import { nginxServer, upstreamsAt } from "../deploy/nginx.ts";
import { SERVICES } from "../deploy/services.ts";
import { cleanEnvironment, ENTRY } from "../support/cli.ts";
import { prometheusServer } from "./prometheus.ts";
import { storeServers } from "./stores.ts";

const COPIES = ["a", "b"];

export interface Copy {
  name: string;
  service: string;
  port: number;
}

/** Production as processes: the stores, two copies of each service, nginx and Prometheus. */
export class Topology {
  /** In the order in which they were started. */
  private readonly tiers: Child[][] = [];

  constructor(private readonly dir: string) {}

  async start() {
    const env = await this.startStores();
    const keys = {
      adminKey: newSecret(),
      ingestKey: newSecret(),
      readKey: newSecret(),
      jwtSecret: newSecret(),
    };
    const copies = await this.startServices({
      ...env,
      LAUREL_ADMIN_KEYS: keys.adminKey,
      LAUREL_INGEST_KEYS: keys.ingestKey,
      LAUREL_READ_KEYS: keys.readKey,
      LAUREL_JWT_SECRET: keys.jwtSecret,
      LAUREL_TRUSTED_PROXIES: "loopback",
      LAUREL_REPORT_SECONDS: "100",
    });

    const portsOf = (service: string) =>
      copies.filter((copy) => copy.service === service).map((copy) => copy.port);
    const [nginx, prometheus] = [
      await nginxServer(join(this.dir, "nginx"), await freePort(), await upstreamsAt(portsOf)),
      await prometheusServer(join(this.dir, "prometheus"), await freePort(), portsOf),
    ];
    await this.run([nginx, prometheus]);

    return {
      system: { url: nginx.url, ...keys, env, dataDir: this.dir, copies: COPIES.length },
      topology: { copies, prometheusUrl: prometheus.url },
    };
  }

  async stop(): Promise<void> {
    for (const tier of this.tiers.toReversed()) {
      await Promise.all(tier.map((child) => child.stop()));
    }
  }

  private async startStores(): Promise<Record<string, string>> {
    const stores = await storeServers(this.dir);
    await this.run(stores);

    const layout = { LAUREL_KAFKA_PARTITIONS: "8", LAUREL_KAFKA_REPLICAS: "1" };
    const env = Object.assign(layout, ...stores.map((store) => store.settings));
    await migrate(ENTRY, cleanEnvironment(env));
    // `laurel migrate` leaves a ClickHouse on a socket to the process that holds it.
    await migrateWarehouse(clickhouseSettings(env)!);
    return env;
  }

  private async startServices(settings: Record<string, string>): Promise<Copy[]> {
    const copies: Copy[] = [];
    for (const service of SERVICES) {
      for (const letter of COPIES) {
        copies.push({ name: `${service}-${letter}`, service, port: await freePort() });
      }
    }

    const env = cleanEnvironment(settings);
    await this.run(copies.map((copy) => laurelServer({ ...copy, entry: ENTRY, env })));
    return copies;
  }

  /** A process that ends is started again. Tests find it through its pid file. */
  private async run(servers: Server[]): Promise<void> {
    const children = servers.map((server) => {
      const child: Child = new Child(server, {
        logDir: join(this.dir, "logs"),
        onSpawn: () =>
          writeFileSync(join(this.dir, `${server.name}.pid`), `${child.identity?.pid}`),
      });
      return child;
    });
    this.tiers.push(children);
    await Promise.all(children.map((child) => child.ready(undefined, 120_000)));
  }
}
