import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LOOPBACK, portAnswers } from "../processes/ports.ts";
import { runStep, type Invocation, type Server } from "../processes/server.ts";
import { silent, type Progress } from "../progress.ts";
import { provideKafkaJars } from "../tools/kafka-jars.ts";
import { JAVA, provide } from "../tools/programs.ts";

const USER = "laurel";

// The broker mostly copies bytes: a simple collector and compiler start sooner and idle cheaper.
const JVM_FLAGS = [
  "-Xms128m",
  "-Xmx768m",
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-XX:+ExitOnOutOfMemoryError",
  "-Djava.net.preferIPv4Stack=true",
  "-Dlog4j2.configurationFile=log4j2.properties",
];

const LOGGING = {
  "appender.out.type": "Console",
  "appender.out.name": "out",
  "appender.out.layout.type": "PatternLayout",
  "appender.out.layout.pattern": "%d{ISO8601} %p %c{1}: %m%n",
  "rootLogger.level": "WARN",
  "rootLogger.appenderRef.out.ref": "out",
};

const SINGLE_BROKER = {
  "process.roles": "broker,controller",
  "node.id": 1,
  "log.dirs": "data",
  "auto.create.topics.enable": false,
  // With no replica, only an fsync makes an acknowledged record survive a power cut.
  "log.flush.interval.messages": 1,
  "offsets.topic.num.partitions": 1,
  "offsets.topic.replication.factor": 1,
  "transaction.state.log.replication.factor": 1,
  "transaction.state.log.min.isr": 1,
  "group.initial.rebalance.delay.ms": 0,
  "group.min.session.timeout.ms": 1000,
  // A killed broker cannot come back until its old session has run out.
  "broker.session.timeout.ms": 5000,
  "broker.heartbeat.interval.ms": 500,
  "metadata.max.idle.interval.ms": 0,
  "log.cleaner.dedupe.buffer.size": 16 * 2 ** 20,
  "num.network.threads": 2,
  "num.io.threads": 4,
  "background.threads": 2,
  "group.coordinator.threads": 1,
};

type Properties = Record<string, string | number | boolean>;

export interface KafkaOptions {
  dir: string;
  port: number;
  controllerPort: number;
  password: string;
  name?: string;
  /** The brokers of one cluster share it. By default, a new one whenever `dir` is empty. */
  clusterId?: string;
  /** Entries of server.properties to add or replace. */
  config?: Properties;
  /** More arguments for formatting the storage, such as `--add-scram`. */
  formatArgs?: string[];
}

export function newKafkaClusterId(): string {
  return randomBytes(16).toString("base64url").replace(/^-/, "A");
}

/** One Kafka node in KRaft mode, which is both broker and controller. */
export async function kafkaServer(
  options: KafkaOptions,
  progress: Progress = silent,
): Promise<Server> {
  const { dir, port, password } = options;
  const command = await provide(JAVA, progress);
  const classPath = await provideKafkaJars(command, progress);

  const java = (...args: string[]): Invocation => ({
    command,
    args: [...JVM_FLAGS, "-cp", classPath, ...args],
    cwd: dir,
  });

  async function prepare(signal: AbortSignal): Promise<void> {
    const config = { ...SINGLE_BROKER, ...listeners(options), ...options.config };
    await mkdir(dir, { recursive: true, mode: 0o700 });
    await writeProperties(join(dir, "server.properties"), config);
    await writeProperties(join(dir, "log4j2.properties"), LOGGING);
    if (existsSync(join(dir, "data", "meta.properties"))) return;

    const cluster = `--cluster-id=${options.clusterId ?? newKafkaClusterId()}`;
    const args = [cluster, "--config=server.properties", ...(options.formatArgs ?? [])];
    const format = java("kafka.tools.StorageTool", "format", ...args);
    await runStep("format Kafka's storage", format, signal);
  }

  return {
    ...java("kafka.Kafka", "server.properties"),
    name: options.name ?? "kafka",
    url: `kafka://${USER}:${password}@${LOOPBACK}:${port}`,
    settings: {
      LAUREL_KAFKA_BROKERS: `${LOOPBACK}:${port}`,
      LAUREL_KAFKA_TLS: "false",
      LAUREL_KAFKA_SASL: "plain",
      LAUREL_KAFKA_USERNAME: USER,
      LAUREL_KAFKA_PASSWORD: password,
    },
    stopGraceMs: 15_000,
    prepare,
    isReady: () => portAnswers(port),
  };
}

function listeners({ port, controllerPort, password }: KafkaOptions): Properties {
  const login =
    "org.apache.kafka.common.security.plain.PlainLoginModule required " +
    `username="${USER}" password="${password}" user_${USER}="${password}";`;

  return {
    listeners: `BROKER://${LOOPBACK}:${port},CONTROLLER://${LOOPBACK}:${controllerPort}`,
    "controller.quorum.voters": `1@${LOOPBACK}:${controllerPort}`,
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "BROKER",
    "listener.security.protocol.map": "BROKER:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT",
    "sasl.enabled.mechanisms": "PLAIN",
    "sasl.mechanism.controller.protocol": "PLAIN",
    "sasl.mechanism.inter.broker.protocol": "PLAIN",
    "listener.name.broker.plain.sasl.jaas.config": login,
    "listener.name.controller.plain.sasl.jaas.config": login,
  };
}

async function writeProperties(file: string, properties: Properties): Promise<void> {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  await writeFile(file, lines.join(""), { mode: 0o600 });
}
