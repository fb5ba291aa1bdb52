// The stores of docker-compose.yml, with its options and passwords, in place of their images.
import { freePort, kafkaServer, LOOPBACK, mysqlServer, provide, REDIS } from "@laurel/local-stack";
import { mysqlSettings } from "@laurel/shared/config";
import { connectionOptions } from "@laurel/shared/ledger";
import { createConnection } from "mysql2/promise";
import { startClickhouse } from "../../stores/servers/clickhouse.ts";
import { progress, type Site } from "../../stores/servers/site.ts";
import type { Network } from "./network.ts";

const USUAL_PORTS = { kafka: 9092, mysql: 3306, redis: 6379, clickhouse: 8123 };

/** Gives the loopback port of each. */
export async function startStores(site: Site, network: Network, services) {
  const [kafka, mysql, redis, clickhouse] = await Promise.all([
    startKafka(site, services.kafka),
    startMysql(site, services.mysql),
    startRedis(site, services.redis),
    startClickhouseFor(site, services.clickhouse),
  ]);
  const ports = { kafka, mysql, redis, clickhouse };

  for (const [name, port] of Object.entries(USUAL_PORTS)) {
    await network.publish(name, port, ports[name]);
  }
  return ports;
}

async function startKafka(site: Site, { environment }): Promise<number> {
  const { CLUSTER_ID: clusterId, ...variables } = environment;
  const [place, controllerPort] = [await site.place("kafka"), await freePort()];

  // The image turns KAFKA_NODE_ID into node.id.
  const properties = Object.entries<string>(variables).map(([name, value]) => [
    name.replace("KAFKA_", "").replaceAll("_", ".").toLowerCase(),
    value
      .replace("://:9092", `://${LOOPBACK}:${place.port}`)
      .replace("localhost:9093", `${LOOPBACK}:${controllerPort}`),
  ]);
  const config = {
    ...Object.fromEntries(properties),
    "log.dirs": "data",
    "inter.broker.listener.name": "PLAINTEXT",
  };

  await site.start(await kafkaServer({ ...place, controllerPort, clusterId, config }, progress));
  return place.port;
}

async function startMysql(site: Site, { command, environment }): Promise<number> {
  const place = await site.place("mysql");
  const server = await mysqlServer({ ...place, flags: command }, progress);
  await site.start(server);

  // The image gives its user one database, where the local server's may do anything.
  const connection = await createConnection(connectionOptions(mysqlSettings(server.settings)));
  const { MYSQL_USER: user, MYSQL_PASSWORD: password, MYSQL_DATABASE: database } = environment;
  await connection.query("CREATE USER ?@'%' IDENTIFIED BY ?", [user, password]);
  await connection.query("GRANT ALL ON ??.* TO ?@'%'", [database, user]);
  await connection.query("DROP USER CURRENT_USER");
  await connection.end();
  return place.port;
}

async function startRedis(site: Site, { command }): Promise<number> {
  const port = await freePort();
  await site.startProgram({
    name: "redis",
    url: `redis://${LOOPBACK}:${port}`,
    port,
    command: await provide(REDIS, progress),
    args: [...command, "--bind", LOOPBACK, "--port", String(port)],
    cwd: site.dir,
  });
  return port;
}

async function startClickhouseFor(site: Site, { environment }): Promise<number> {
  const { CLICKHOUSE_USER: user, CLICKHOUSE_PASSWORD: password } = environment;
  const settings = await startClickhouse(site, { user, password });
  return Number(new URL(settings.LAUREL_CLICKHOUSE_URL).port);
}
