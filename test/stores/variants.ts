// What `npm run test:stores` can run. docs/stores.md describes each.
import { randomBytes } from "node:crypto";
import { newSecret } from "@laurel/local-stack";
import { UserError } from "@laurel/shared/config";
import { startClickhouse } from "./servers/clickhouse.ts";
import { startKafkaCluster, startSecureKafka } from "./servers/kafka.ts";
import { startSecureMysql } from "./servers/mysql.ts";
import {
  startKvrocks,
  startRedisCluster,
  startSecureRedis,
  startSentinels,
  startValkey,
} from "./servers/redis.ts";
import type { Settings, Site } from "./servers/site.ts";
import { startVitess } from "./servers/vitess.ts";

export interface Variant {
  /** The stores that it sets up, or needs as `laurel up` makes them. Two variants cannot share one. */
  claims: ("kafka" | "mysql" | "redis" | "clickhouse")[];
  start?(site: Site): Promise<Settings>;
  /** Files of test/system. */
  system: string[];
  /** Files of this folder. */
  own?: string[];
  /** The tests in those files that cannot apply to it, by name, each with the reason. */
  leftOut?: Record<string, string>;
}

const RANK_STORE = ["ranking/rank-store", "ranking/leaderboards", "ranking/upkeep"];
const LOG = ["gateway", "ranking/corrections", "ranking/seasons"];

const FREEZES_KAFKA = {
  "with Kafka frozen, no score is acknowledged and newcomers are turned away":
    "it pauses the broker of `laurel up`, which starts none here",
};

async function startSecureStores(site: Site): Promise<Settings> {
  // These characters all mean something in a URL.
  const password = `p@ss:/?#%${newSecret()}`;
  const starts = [startSecureKafka, startSecureMysql, startSecureRedis];
  const settings = await Promise.all(starts.map((start) => start(site, password)));
  return Object.assign({ LAUREL_TLS_CA_FILE: site.certificates.authority }, ...settings);
}

async function useGivenStore(): Promise<Settings> {
  const { LAUREL_REDIS_URL } = process.env;
  if (!LAUREL_REDIS_URL) throw new UserError("Start a Lavik, and set LAUREL_REDIS_URL to it.");

  return { LAUREL_REDIS_URL, LAUREL_PREFIX: `test_${randomBytes(6).toString("hex")}` };
}

export const VARIANTS: Record<string, Variant> = {
  "redis-cluster": {
    claims: ["redis"],
    start: startRedisCluster,
    system: [...RANK_STORE, "ranking/erasure"],
    own: ["redis-failover"],
  },
  sentinel: {
    claims: ["redis"],
    start: startSentinels,
    system: RANK_STORE,
    own: ["redis-failover"],
  },
  "kafka-cluster": {
    claims: ["kafka"],
    start: startKafkaCluster,
    system: LOG,
    own: ["broker-loss"],
    leftOut: FREEZES_KAFKA,
  },
  valkey: { claims: ["redis"], start: startValkey, system: [...RANK_STORE, "rank-commands"] },
  kvrocks: { claims: ["redis"], start: startKvrocks, system: RANK_STORE },
  lavik: { claims: ["redis"], start: useGivenStore, system: RANK_STORE },
  tls: {
    claims: ["kafka", "mysql", "redis"],
    start: startSecureStores,
    system: ["gateway", "ranking/corrections", "ranking/leaderboards", "ranking/upkeep"],
    own: ["tls"],
    leftOut: FREEZES_KAFKA,
  },
  vitess: {
    claims: ["mysql"],
    start: startVitess,
    system: [
      ...["gateway", "ranking/archive", "ranking/corrections", "ranking/erasure"],
      ...["ranking/leaderboards", "ranking/seasons", "ranking/upkeep", "ranking/winners"],
      ...["round-service/boards", "round-service/rounds", "round-service/webhooks"],
      ...["repair/erasure", "repair/lost-log", "repair/stuck", "repair/tools"],
    ],
    own: ["vitess"],
  },
  clickhouse: {
    claims: ["clickhouse"],
    start: startClickhouse,
    system: ["reports", "cli/commands", "ranking/archive", "ranking/erasure", "repair/tools"],
    own: ["clickhouse-http", "clickhouse-sync"],
  },
  prefixes: { claims: ["mysql", "clickhouse"], system: [], own: ["prefixes"] },
};
