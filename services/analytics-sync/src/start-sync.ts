import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  readVariables,
  type Environment,
  type StoreSettings,
} from "@laurel/shared/config";
import { LagMonitor, Ledger, SYNCED_SCORES, Team } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import {
  Jobs,
  pause,
  rest,
  workerIdOf,
  type Service,
  type ServiceContext,
} from "@laurel/shared/runtime";
import { migrateWarehouse, socketPathOf, Warehouse } from "@laurel/shared/warehouse";
import { z } from "zod";
import { AcceptedStream } from "./accepted/stream.ts";
import { ANALYTICS_OFF, serveEmbedded, type EmbeddedServer } from "./embedded/server.ts";
import { ROUNDS_PER_STEP, syncStandings } from "./standings/sync.ts";
import type { Stores } from "./stores.ts";
import { checkSynced, resyncIfNew } from "./upkeep/resync.ts";
import { sweepDeletedBoards, sweepOvertakenCopies } from "./upkeep/sweep.ts";

const CHECK_IN_REST_MS = 1500;
const STANDBY_MS = 250;
const TASK_REST_MS = 300;
/** A step costs ClickHouse about as much for one round as for a hundred. */
const GATHER_MS = 1000;
const UPKEEP_REST_MS = 3000;
const LAG_REST_MS = 5000;

/** Opens chDB, if this is the process that holds it. */
async function embed(env: Environment, settings: StoreSettings): Promise<EmbeddedServer | void> {
  const socketPath = socketPathOf(settings.url);
  if (!socketPath || !env.LAUREL_CHDB_DIR) return;

  const server = await serveEmbedded(env.LAUREL_CHDB_DIR, socketPath);
  if (!server.fault) await migrateWarehouse(settings);
  return server;
}

function startJobs(jobs: Jobs, stores: Stores, team: Team, sweepMs: number): void {
  const { signal } = stores;
  const stream = new AcceptedStream(stores);
  const lag = new LagMonitor(stores, SYNCED_SCORES);
  let checkedKey = "";

  // One copy works while the others stand by. Two at work would only write rows that nobody sees.
  const repeat = (name: string, restMs: number, step: () => Promise<unknown>): void =>
    jobs.repeat(name, 0, async () => {
      const { isFirst } = team;
      if (isFirst) await step();
      await (isFirst ? pause(restMs, signal) : rest(STANDBY_MS, signal));
    });

  jobs.repeat("check in", CHECK_IN_REST_MS, () => team.checkIn());
  repeat("accepted", 0, () => stream.step());
  repeat("standings", 0, async () => {
    const copied = await syncStandings(stores);
    if (copied === 0) await rest(TASK_REST_MS, signal);
    else if (copied < ROUNDS_PER_STEP) await pause(GATHER_MS, signal);
  });
  repeat("resync", 0, async () => {
    await resyncIfNew(stores);
    checkedKey = await checkSynced(stores, checkedKey);
    await rest(UPKEEP_REST_MS, signal);
  });
  repeat("deleted boards", UPKEEP_REST_MS, () => sweepDeletedBoards(stores));
  repeat("old revisions", sweepMs, () => sweepOvertakenCopies(stores));
  jobs.repeat("measure lag", LAG_REST_MS, () => lag.measure());
}

export async function startSync({ env, logger }: ServiceContext): Promise<Service> {
  const { LAUREL_SWEEP_SECONDS: sweepSeconds } = readVariables(env, {
    LAUREL_SWEEP_SECONDS: z.coerce.number().min(1).max(86_400).default(600),
  });
  const settings = clickhouseSettings(env);
  const [mysql, kafka] = [mysqlSettings(env), kafkaSettings(env)];
  const embedded = settings && (await embed(env, settings));

  if (!settings || embedded?.fault) {
    logger.error(embedded?.fault ?? `${ANALYTICS_OFF}, because LAUREL_CLICKHOUSE_URL is not set.`);
    return { checkReady: async () => {}, stop: async () => embedded?.close() };
  }

  const jobs = new Jobs(logger);
  const ledger = new Ledger(mysql, { connections: 4 });
  const [log, warehouse] = [new Log(kafka), new Warehouse(settings)];
  const team = new Team(ledger, SYNCED_SCORES.consumer, workerIdOf(env));
  startJobs(
    jobs,
    { ledger, log, warehouse, logger, signal: jobs.signal },
    team,
    sweepSeconds * 1000,
  );

  return {
    async checkReady() {
      await Promise.all([ledger.checkReady(), warehouse.checkReady()]);
    },
    async stop() {
      await jobs.stop();
      await team.leave();
      await Promise.all([ledger.close(), log.close(), warehouse.close()]);
      await embedded?.close();
    },
  };
}
