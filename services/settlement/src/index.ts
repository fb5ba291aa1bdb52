import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  readVariables,
  redisSettings,
} from "@laurel/shared/config";
import { APPLIED_SCORES, FOLD_SOURCES, LagMonitor, Ledger, Team } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { RankStore } from "@laurel/shared/rank-store";
import { Jobs, pause, rest, upTo, workerIdOf, type StartService } from "@laurel/shared/runtime";
import { Warehouse } from "@laurel/shared/warehouse";
import { z } from "zod";
import { KnownRounds } from "./apply/known-rounds.ts";
import { Lane } from "./apply/lane.ts";
import { measureBacklog } from "./coordinate/backlog.ts";
import { TaskRunner } from "./coordinate/task-runner.ts";
import { followSource } from "./live/follow.ts";
import { placePlayers } from "./leagues/place-task.ts";
import { sendPendingBans } from "./players/bans.ts";
import { erasePending } from "./players/eraser.ts";
import { followModeration } from "./players/moderation.ts";
import { indexPlayers } from "./players/player-index.ts";
import { followProfiles } from "./players/profiles.ts";
import { reviseForBans } from "./players/revise-bans.ts";
import { refillRound } from "./ranks/refill.ts";
import { RankSweeper } from "./ranks/sweep.ts";
import { archiveRound } from "./retire/archive.ts";
import { deleteRound } from "./retire/delete-round.ts";
import { expireRanks } from "./retire/expire.ts";
import { tidyRound } from "./retire/tidy.ts";
import { foldIntoSeasons, foldSources } from "./seasons/fold-tasks.ts";
import { followRevisions } from "./settle/revision-log.ts";
import { settleRound } from "./settle/settle.ts";
import type { Stores } from "./stores.ts";
import { runVoids } from "./voids/run-voids.ts";

const STANDBY_MS = 250;
/** A connection that goes silent holds up its work, and keeps its locks, for this long. */
const STATEMENT_TIMEOUT_MS = 10_000;

export const startSettlement: StartService = ({ env, logger }) => {
  const { LAUREL_SETTLEMENT_LANES: laneCount } = readVariables(env, {
    LAUREL_SETTLEMENT_LANES: z.coerce.number().int().min(1).max(16).default(2),
  });
  const [kafka, mysql, redis, clickhouse] = [
    kafkaSettings(env),
    mysqlSettings(env),
    redisSettings(env),
    clickhouseSettings(env),
  ];

  const jobs = new Jobs(logger);
  const stores: Stores = {
    log: new Log(kafka),
    ledger: new Ledger(mysql, { connections: 24, statementTimeoutMs: STATEMENT_TIMEOUT_MS }),
    ranks: new RankStore(redis),
    warehouse: clickhouse && new Warehouse(clickhouse),
    logger,
    signal: jobs.signal,
  };
  // Consuming has connections of its own, so that settling a large round never holds up scores.
  const consuming = {
    ...stores,
    ledger: new Ledger(mysql, {
      connections: 2 * laneCount + 4,
      statementTimeoutMs: STATEMENT_TIMEOUT_MS,
    }),
  };

  const team = new Team(consuming.ledger, "settlement", workerIdOf(env));
  jobs.repeat("check in", 1500, () => team.checkIn());

  const lanes = startLanes(jobs, consuming, team, laneCount);
  const tasks = startTasks(jobs, stores, team);
  startUndividedJobs(jobs, stores, consuming, team);

  return {
    async checkReady() {
      await Promise.all([
        stores.log.ends("scores"),
        stores.log.checkTopics(),
        stores.ledger.checkReady(),
        stores.ranks.checkReady(),
      ]);
    },
    async stop() {
      await jobs.stop();
      await Promise.all([tasks.drain(), ...lanes.map((lane) => lane.drain())]);
      await team.leave();

      stores.ranks.close();
      await Promise.all(
        [stores.log, stores.ledger, consuming.ledger, stores.warehouse].map((store) =>
          store?.close(),
        ),
      );
    },
  };
};

/** Partitions are dealt to the copies, and each copy's to its lanes. */
function startLanes(jobs: Jobs, stores: Stores, team: Team, laneCount: number): Lane[] {
  const rounds = new KnownRounds(stores);
  let partitions: number[] = [];
  jobs.repeat(
    "find partitions",
    10_000,
    async () => (partitions = await stores.log.partitions("scores")),
  );

  return upTo(laneCount).map((index) => {
    const lane = new Lane(stores, rounds);
    jobs.repeat("apply scores", 0, () => {
      const { share } = team;
      const ofCopy = share
        ? partitions.filter((partition) => partition % share.count === share.index)
        : [];
      const ofLane = ofCopy.filter((_, position) => position % laneCount === index);
      return ofLane.length > 0 ? lane.applyNext(ofLane) : pause(STANDBY_MS, jobs.signal);
    });
    return lane;
  });
}

function startTasks(jobs: Jobs, stores: Stores, team: Team): TaskRunner {
  const tasks = new TaskRunner(stores, team, {
    settle: { run: settleRound, atOnce: 4, joinsSmallRounds: true },
    fold: { run: foldIntoSeasons, atOnce: 2, joinsSmallRounds: true },
    [FOLD_SOURCES]: { run: foldSources, atOnce: 8 },
    live: { run: followSource, atOnce: 8 },
    place: { run: placePlayers, atOnce: 4 },
    refill: { run: refillRound, atOnce: 4, isUpkeep: true },
    tidy: { run: tidyRound, atOnce: 1, joinsSmallRounds: true, isUpkeep: true },
    index: { run: indexPlayers, atOnce: 1, joinsSmallRounds: true, isUpkeep: true },
    archive: { run: archiveRound, atOnce: 2 },
    delete: { run: deleteRound, atOnce: 1 },
    void: { run: runVoids, atOnce: 2 },
    ban: { run: reviseForBans, atOnce: 1 },
  });
  // A long backlog takes longer to read, and is in hand already.
  jobs.watch("run tasks", 200, async () => pause((await tasks.poll()) / 20, jobs.signal));
  return tasks;
}

/** Work that one copy does for all. The others stand by. */
function startUndividedJobs(jobs: Jobs, stores: Stores, consuming: Stores, team: Team): void {
  const ifFirst = (step: (stores: Stores) => Promise<void>) => (): Promise<void> =>
    team.isFirst ? step(stores) : rest(STANDBY_MS, jobs.signal);
  const sweeper = new RankSweeper(stores, team);
  const lag = new LagMonitor(stores, APPLIED_SCORES);

  jobs.repeat("follow revisions", 0, ifFirst(followRevisions(consuming)));
  jobs.repeat("follow profiles", 0, ifFirst(followProfiles(consuming)));
  jobs.repeat("follow moderation", 0, ifFirst(followModeration(consuming)));
  jobs.watch("send bans", 400, ifFirst(sendPendingBans));
  jobs.watch("erase players", 1000, ifFirst(erasePending));
  jobs.watch("expire ranks", 2000, ifFirst(expireRanks));
  jobs.repeat("sweep ranks", 2000, () => sweeper.sweepIfDue());
  jobs.repeat("measure lag", 5000, () => lag.measure());
  jobs.repeat("measure backlog", 10_000, () => measureBacklog(stores.ledger));
}
