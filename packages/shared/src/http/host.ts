import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import { pino } from "pino";
import { collectDefaultMetrics, register } from "prom-client";
import { UserError, type Environment } from "../config/index.ts";
import { Problem } from "../contracts/index.ts";
import type { Logger, Service, ServiceContext, StartService } from "../runtime/index.ts";
import { buildApp } from "./app.ts";
import { NO_STORE } from "./errors.ts";
import type { Gate } from "./gate.ts";
import { ManagedKeys } from "./managed-keys.ts";
import { metricsReader } from "./scrape.ts";
import { httpSettings, type HttpSettings } from "./settings.ts";

const READY_TIMEOUT_MS = 3000;
const DRAIN_TIMEOUT_MS = 7000;
const STOP_TIMEOUT_MS = 20_000;

/** Runs services behind one port. Resolves once listening; a signal then ends the process. */
export async function hostServices(
  name: string,
  starts: StartService[],
  env: Environment,
): Promise<void> {
  const settings = httpSettings(env);
  const logger = pino({ name, level: settings.LAUREL_LOG_LEVEL });
  const app = await buildApp(settings, logger);
  const services: Service[] = [];

  addOperationsRoutes(app, services);

  try {
    for (const start of starts) services.push(await start({ env, logger, app }));
    services.push(...followKeys({ env, logger, app }));
    logger.info({ url: await listen(app, settings) }, "listening");
  } catch (error) {
    await stopServices(services, logger);
    throw error;
  }

  stopOnSignal(logger, async () => {
    await drain(app);
    await stopServices(services, logger);
  });
}

/** Once for all of a process's services, and only if one has routes. */
function followKeys({ env, logger, app }: ServiceContext): Service[] {
  const gate = app.getDecorator<Gate>("gate");
  if (!gate.isUsed || !env.LAUREL_KAFKA_BROKERS) return [];

  const keys = new ManagedKeys(env, logger);
  gate.managedKeys = keys;
  return [keys];
}

function addOperationsRoutes(app: FastifyInstance, services: Service[]): void {
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 100 });
  const readMetrics = metricsReader();

  app.get("/healthz", (_request, reply) => {
    reply.header("cache-control", NO_STORE).send({ status: "ok" });
  });

  app.get("/readyz", async (_request, reply) => {
    await checkReady(services);
    return reply.header("cache-control", NO_STORE).send({ status: "ready" });
  });

  app.get("/metrics", async (_request, reply) => {
    reply.header("cache-control", NO_STORE).type(register.contentType);
    return readMetrics();
  });
}

async function checkReady(services: Service[]): Promise<void> {
  const tooSlow = sleep(READY_TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error("a store is slow to answer");
  });

  try {
    await Promise.race([tooSlow, Promise.all(services.map((service) => service.checkReady()))]);
  } catch (error) {
    throw new Problem("unavailable", `Not ready: ${(error as Error).message}`);
  }
}

async function listen(app: FastifyInstance, settings: HttpSettings): Promise<string> {
  const { LAUREL_HOST: host, LAUREL_PORT: port } = settings;
  await app.ready();

  try {
    return await app.listen({ host, port, backlog: 4096 });
  } catch (error) {
    const cause = (error as Error).message;
    throw new UserError(`Cannot listen (${cause}). Choose another LAUREL_HOST or LAUREL_PORT.`);
  }
}

/** Stops listening, and lets requests in hand finish before it cuts what is left. */
async function drain(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), 50);
  const cut = setTimeout(() => app.server.closeAllConnections(), DRAIN_TIMEOUT_MS);

  await app.close();
  clearInterval(sweep);
  clearTimeout(cut);
}

async function stopServices(services: Service[], logger: Logger): Promise<void> {
  const results = await Promise.allSettled(services.map((service) => service.stop()));

  for (const result of results) {
    if (result.status === "rejected") logger.error({ err: result.reason }, "could not stop");
  }
}

function stopOnSignal(logger: Logger, stop: () => Promise<void>): void {
  let isStopping = false;

  const onSignal = async (signal: string): Promise<void> => {
    if (isStopping) return;
    isStopping = true;
    logger.info({ signal }, "stopping");

    const timedOut = sleep(STOP_TIMEOUT_MS, false);
    const hasStopped = await Promise.race([stop().then(() => true), timedOut]);
    logger.info(hasStopped ? "stopped" : "gave up waiting to stop");
    process.exit(hasStopped ? 0 : 1);
  };

  process.on("SIGTERM", onSignal);
  process.on("SIGINT", onSignal);
}
