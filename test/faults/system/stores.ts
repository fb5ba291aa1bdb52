import { cp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import {
  freePort,
  kafkaServer,
  LOOPBACK,
  mysqlServer,
  newSecret,
  redisServer,
} from "@laurel/local-stack";
import { Redis } from "ioredis";
import { QUICK_CLEANER } from "./compaction.ts";
import { Process } from "./process.ts";
import { Proxy } from "./proxy.ts";

/** Small files make a snapshot of the disk quick. */
const MYSQL_FLAGS = ["--innodb-redo-log-capacity=32M", "--innodb-buffer-pool-size=256M"];

/** Kafka, MySQL and Redis, and their disks. */
export class Stores {
  private constructor(
    private readonly dir: string,
    readonly kafka: Process,
    readonly mysql: Process,
    readonly redis: Process,
    /** Kafka tells its clients where to connect, so they all share this one. */
    readonly kafkaProxy: Proxy,
  ) {}

  static async create(dir: string, logDir: string): Promise<Stores> {
    const placeOf = async (name: string) => ({
      dir: join(dir, name),
      port: await freePort(),
      password: newSecret(),
    });

    const place = await placeOf("kafka");
    const proxy = await Proxy.to(place.port);
    const config = {
      ...QUICK_CLEANER,
      "advertised.listeners": `BROKER://${LOOPBACK}:${proxy.port}`,
    };

    const kafka = await kafkaServer({ ...place, controllerPort: await freePort(), config });
    const mysql = await mysqlServer({ ...(await placeOf("mysql")), flags: MYSQL_FLAGS });
    const redis = await redisServer(await placeOf("redis"));

    const run = (server: typeof kafka) => new Process(server, logDir);
    return new Stores(dir, run(kafka), run(mysql), run(redis), proxy);
  }

  get all(): Process[] {
    return [this.kafka, this.mysql, this.redis];
  }

  get settings(): Record<string, string> {
    return Object.assign({}, ...this.all.map(({ server }) => server.settings));
  }

  /** A snapshot of the disk at one instant, as a cloud volume gives. */
  async backUpMysql(name: string): Promise<void> {
    await this.mysql.whilePaused(() => this.copy("mysql/data", `mysql/${name}`));
  }

  async restoreMysql(name: string): Promise<void> {
    await this.mysql.end();
    await this.copy(`mysql/${name}`, "mysql/data");

    this.mysql.start();
    await this.mysql.ready();
  }

  async backUpRedis(): Promise<void> {
    await this.withRedis((redis) => redis.save());

    // Out of the way, so that an ordinary restart comes back empty.
    await rename(join(this.dir, "redis/dump.rdb"), join(this.dir, "redis/old.rdb"));
  }

  async restoreRedis(): Promise<void> {
    await this.redis.end();
    await this.copy("redis/old.rdb", "redis/dump.rdb");

    this.redis.start();
    await this.redis.ready();
    await this.withRedis((redis) => redis.ping());
    await rm(join(this.dir, "redis/dump.rdb"));
  }

  async loseKafkaDisk(): Promise<void> {
    await this.kafka.end();
    await rm(join(this.dir, "kafka/data"), { recursive: true });

    this.kafka.start();
    await this.kafka.ready();
  }

  async withRedis<T>(work: (redis: Redis) => Promise<T>): Promise<T> {
    const redis = new Redis(this.redis.server.url).on("error", () => {});

    try {
      return await work(redis);
    } finally {
      redis.disconnect();
    }
  }

  private async copy(from: string, to: string): Promise<void> {
    await rm(join(this.dir, to), { recursive: true, force: true });
    await cp(join(this.dir, from), join(this.dir, to), { recursive: true });
  }
}
