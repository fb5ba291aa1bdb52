import { readFileSync } from "node:fs";
import { z } from "zod";
import { clickhouseUrl, mysqlUrl, redisUrl } from "./store-urls.ts";
import { commaSeparated, readVariables, UserError, type Environment } from "./variables.ts";

export interface KafkaSettings {
  brokers: string[];
  prefix: string;
  /** No batch that is sent to Kafka is larger. */
  maxMessageBytes: number;
  tls: boolean;
  ca?: string;
  sasl?: {
    mechanism: "plain" | "scram-sha-256" | "scram-sha-512";
    username: string;
    password: string;
  };
}

/** Where a store is. `ca` holds the certificates to trust, when they are not the system's. */
export interface StoreSettings {
  url: string;
  prefix: string;
  ca?: string;
}

const common = {
  LAUREL_PREFIX: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,31}$/, "must be up to 32 of a-z, 0-9 and _, starting with a letter")
    .default("laurel"),
  LAUREL_TLS_CA_FILE: z.string().optional(),
};

function readCommon(env: Environment): { prefix: string; ca?: string } {
  const { LAUREL_PREFIX: prefix, LAUREL_TLS_CA_FILE: caFile } = readVariables(env, common);
  return { prefix, ca: caFile && readCertificates(caFile) };
}

function readCertificates(file: string): string {
  try {
    const text = readFileSync(file, "utf8");
    if (text.includes("-----BEGIN CERTIFICATE-----")) return text;
    throw new Error("it holds no certificate in PEM format");
  } catch (error) {
    throw new UserError(`Check LAUREL_TLS_CA_FILE: ${(error as Error).message}`);
  }
}

export function kafkaSettings(env: Environment): KafkaSettings {
  const variables = readVariables(env, {
    LAUREL_KAFKA_BROKERS: commaSeparated.pipe(
      z.array(z.string().regex(/^[^\s:/]+:\d+$/, "must be host:port, comma-separated")).min(1),
    ),
    // The least leaves room for the largest record that can be neither split nor refused.
    LAUREL_KAFKA_MAX_MESSAGE_BYTES: z.coerce
      .number()
      .int()
      .min(1_000_000)
      .max(64 * 2 ** 20)
      .default(16 * 2 ** 20),
    LAUREL_KAFKA_TLS: z.stringbool().default(false),
    LAUREL_KAFKA_SASL: z.enum(["plain", "scram-sha-256", "scram-sha-512"]).optional(),
  });
  const mechanism = variables.LAUREL_KAFKA_SASL;

  return {
    ...readCommon(env),
    brokers: variables.LAUREL_KAFKA_BROKERS,
    maxMessageBytes: variables.LAUREL_KAFKA_MAX_MESSAGE_BYTES,
    tls: variables.LAUREL_KAFKA_TLS,
    sasl: mechanism && { mechanism, ...kafkaLogin(env) },
  };
}

function kafkaLogin(env: Environment): { username: string; password: string } {
  const login = readVariables(env, {
    LAUREL_KAFKA_USERNAME: z.string(),
    LAUREL_KAFKA_PASSWORD: z.string(),
  });
  return { username: login.LAUREL_KAFKA_USERNAME, password: login.LAUREL_KAFKA_PASSWORD };
}

export function mysqlSettings(env: Environment): StoreSettings {
  const { LAUREL_MYSQL_URL: url } = readVariables(env, { LAUREL_MYSQL_URL: mysqlUrl });
  return { ...readCommon(env), url };
}

export function redisSettings(env: Environment): StoreSettings {
  const { LAUREL_REDIS_URL: url } = readVariables(env, { LAUREL_REDIS_URL: redisUrl });
  return { ...readCommon(env), url };
}

/** Undefined when analytics is off. */
export function clickhouseSettings(env: Environment): StoreSettings | undefined {
  const { LAUREL_CLICKHOUSE_URL: url } = readVariables(env, {
    LAUREL_CLICKHOUSE_URL: clickhouseUrl.optional(),
  });
  return url === undefined ? undefined : { ...readCommon(env), url };
}
