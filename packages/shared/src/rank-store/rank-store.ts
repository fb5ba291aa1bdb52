import { createHash } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { Redis, type Cluster } from "ioredis";
import type { StoreSettings } from "../config/index.ts";
import { storeFailure } from "../runtime/index.ts";
import { connect } from "./connection.ts";

export interface Script {
  source: string;
  sha: string;
  readOnly: boolean;
}

export function defineScript(access: "read" | "write", source: string): Script {
  const sha = createHash("sha1").update(source).digest("hex");
  return { source, sha, readOnly: access === "read" };
}

const FIRST_CONNECT_MS = 2000;

/** Redis, Valkey or Lavik, as Laurel uses it. Every failure is a `StoreError`. */
export class RankStore {
  private readonly redis: Redis | Cluster;
  private connecting: Promise<unknown> | undefined;
  private lastError: Error | undefined;
  private corked = false;
  private bulkStore: RankStore | undefined;
  private isClosed = false;

  readonly prefix: string;
  /** Counts the connections made. A restart or a failover, which may lose writes, raises it. */
  connections = 0;

  constructor(private readonly settings: StoreSettings) {
    this.prefix = settings.prefix;
    this.redis = connect(settings);
    this.redis.on("error", (error: Error & { lastNodeError?: Error }) => {
      this.lastError = error.lastNodeError ?? error;
    });
    this.redis.on("ready", () => {
      this.connections += 1;
      this.lastError = undefined;
    });
    // A cluster stays ready while one of its nodes restarts, or a replica takes over.
    this.redis.on("+node", (node: Redis) => {
      this.connections += 1;
      node.on("ready", () => (this.connections += 1));
    });

    const ready = new Promise((resolve) => this.redis.once("ready", resolve));
    const gaveUp = setTimeout(FIRST_CONNECT_MS, undefined, { ref: false });
    this.connecting = Promise.race([ready, gaveUp]).then(() => (this.connecting = undefined));
  }

  /**
   * The same store over a second connection, opened on first use, for refills. Lavik serves one
   * connection's requests in order, so reads and live batches would wait behind their chunks.
   */
  get bulk(): RankStore {
    // A connection that was opened after `close` would keep the process alive.
    return this.isClosed ? this : (this.bulkStore ??= new RankStore(this.settings));
  }

  /** Runs commands. Those that start in one tick leave in one write to each node. */
  async use<T>(work: (redis: Redis | Cluster) => Promise<T>): Promise<T> {
    if (this.connecting) await this.connecting;
    this.cork();

    try {
      return await work(this.redis);
    } catch (error) {
      // "Stream isn't writeable" would hide why: a refused connection, or a wrong password.
      throw storeFailure("Redis", this.lastError ?? error);
    }
  }

  run(script: Script, keys: string[], args: (string | number)[]): Promise<unknown> {
    const suffix = script.readOnly ? "_ro" : "";

    return this.use((redis) =>
      redis
        .call(`evalsha${suffix}`, [script.sha, keys.length, ...keys].concat(args))
        .catch((error: Error) => {
          if (!error.message.includes("NOSCRIPT")) throw error;
          return redis.call(`eval${suffix}`, [script.source, keys.length, ...keys].concat(args));
        }),
    );
  }

  /** The value of each key. A cluster takes only one slot's keys in an MGET. */
  getAll(keys: string[]): Promise<(string | null)[]> {
    return this.use((redis) =>
      redis.isCluster ? Promise.all(keys.map((key) => redis.get(key))) : redis.mget(keys),
    );
  }

  /** The keys that match a pattern after the prefix, on every node, a few at a time. */
  async *scan(pattern: string): AsyncGenerator<string[]> {
    const match = this.prefix + pattern;

    for (const node of this.redis instanceof Redis ? [this.redis] : this.redis.nodes("master")) {
      let cursor = "0";
      do {
        const [next, keys] = await this.use(() => node.scan(cursor, "MATCH", match, "COUNT", 1000));
        if (keys.length > 0) yield keys;
        cursor = next;
      } while (cursor !== "0");
    }
  }

  /** A replica answers PING, so this sends a write that changes nothing. A cluster redirects writes. */
  async checkReady(): Promise<void> {
    const unusedKey = `${this.prefix}:ready`;
    await this.use<unknown>((redis) => (redis.isCluster ? redis.ping() : redis.unlink(unusedKey)));
  }

  close(): void {
    this.isClosed = true;
    this.redis.disconnect();
    this.bulkStore?.close();
  }

  private cork(): void {
    if (this.corked) return;

    const nodes = this.redis instanceof Redis ? [this.redis] : this.redis.nodes("master");
    const streams = nodes.filter((node) => node.status === "ready").map((node) => node.stream);
    this.corked = true;
    for (const stream of streams) stream.cork();
    process.nextTick(() => {
      this.corked = false;
      for (const stream of streams) stream.uncork();
    });
  }
}
