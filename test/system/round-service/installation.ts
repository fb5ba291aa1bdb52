import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Child, freePort, laurelServer } from "@laurel/local-stack";
import { kafkaSettings, mysqlSettings } from "@laurel/shared/config";
import { Ledger, migrateLedger } from "@laurel/shared/ledger";
import { migrateLog } from "@laurel/shared/log";
import { Api, cleanEnvironment, ENTRY, system } from "../../support/index.ts";
import { takeSpareDatabase } from "../../support/spare-databases.ts";

/** A second Laurel on the shared servers, with topics and a database that a test may harm. */
export class Installation {
  readonly env: Record<string, string | undefined>;
  readonly ledger: Ledger;
  private readonly spare = takeSpareDatabase();
  private readonly name = this.spare ?? `test_${randomBytes(6).toString("hex")}`;
  private readonly logDir = mkdtempSync(join(tmpdir(), "laurel-test-"));
  private readonly admin = new Ledger(mysqlSettings(system.env), { statementTimeoutMs: 60_000 });
  private children: { service: string; child: Child }[] = [];

  private constructor() {
    const mysqlUrl = new URL(`/${this.name}`, system.env.LAUREL_MYSQL_URL);
    this.env = cleanEnvironment({
      ...system.env,
      LAUREL_PREFIX: this.name,
      LAUREL_MYSQL_URL: mysqlUrl.href,
      LAUREL_CLICKHOUSE_URL: undefined,
      LAUREL_KAFKA_PARTITIONS: "2",
      LAUREL_KAFKA_REPLICAS: "1",
      LAUREL_ADMIN_KEYS: system.adminKey,
    });
    this.ledger = new Ledger(mysqlSettings(this.env));
  }

  static async create(): Promise<Installation> {
    const installation = new Installation();
    const { env } = installation;

    await Promise.all([migrateLedger(mysqlSettings(env)), migrateLog(kafkaSettings(env), env)]);
    return installation;
  }

  /** Starts a copy of a service, whose clock is wrong by `clockStepMs`. */
  async start(service: string, clockStepMs = 0): Promise<Api> {
    const step = `const now = Date.now; Date.now = () => now() + ${clockStepMs};`;
    const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(step)}`;
    const [port, env] = [await freePort(), { ...this.env, NODE_OPTIONS }];

    const server = laurelServer({ entry: ENTRY, service, port, env, name: `${service}-${port}` });
    const child = new Child(server, { logDir: this.logDir, restart: false });
    this.children.push({ service, child });

    await child.ready(undefined, 60_000);
    return new Api(server.url, system.adminKey);
  }

  /** Kills every copy of a service or, with none named, of all. */
  async killAll(service?: string): Promise<void> {
    const killed = this.children.filter((copy) => copy.service === (service ?? copy.service));
    this.children = this.children.filter((copy) => !killed.includes(copy));

    for (const { child } of killed) child.signal("SIGKILL");
    await Promise.all(killed.map(({ child }) => child.stop()));
  }

  /** Copies the tables, and gives a function that puts the copies back. */
  async backUp(tables: string[]): Promise<() => Promise<void>> {
    for (const table of tables) {
      await this.ledger.run("CREATE TABLE ?? AS SELECT * FROM ??", [`old_${table}`, table]);
    }

    return async () => {
      for (const table of tables) {
        await this.ledger.run("DELETE FROM ??", [table]);
        await this.ledger.run("INSERT INTO ?? SELECT * FROM ??", [table, `old_${table}`]);
      }
    };
  }

  async emptyLedger(): Promise<void> {
    const tables = await this.ledger.rows<{ name: string }>(
      `SELECT table_name AS name FROM information_schema.tables
       WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND table_name <> 'schema_migration'`,
    );
    for (const { name } of tables) await this.ledger.run("DELETE FROM ??", [name]);
  }

  async remove(): Promise<void> {
    await this.killAll();
    await this.ledger.close();
    if (!this.spare) await this.admin.run("DROP DATABASE ??", [this.name]);
    await this.admin.close();

    const { LAUREL_TEST_LOGS: keepIn } = process.env;
    if (keepIn) cpSync(this.logDir, join(keepIn, this.name), { recursive: true });
    rmSync(this.logDir, { recursive: true });
  }
}
