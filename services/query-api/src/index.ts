import {
  clickhouseSettings,
  kafkaSettings,
  mysqlSettings,
  redisSettings,
} from "@laurel/shared/config";
import { Ledger } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { RankStore } from "@laurel/shared/rank-store";
import type { StartService } from "@laurel/shared/runtime";
import { Warehouse } from "@laurel/shared/warehouse";
import { addEntryRoutes } from "./answer/entries.ts";
import { addExportRoute } from "./answer/export.ts";
import { addLeagueRoutes } from "./answer/leagues.ts";
import { addMembersRoute } from "./answer/members.ts";
import { addRewardsRoute } from "./answer/rewards.ts";
import { addSegmentsRoute } from "./answer/segments.ts";
import { addHealthRoute } from "./health/route.ts";
import { addHistoryRoute } from "./history/route.ts";
import { Memory, memorySettings } from "./memory/memory.ts";
import { addPlayerRoutes } from "./players/routes.ts";
import { addOwnKeyRoute } from "./own-key.ts";
import { addPreviewRoute } from "./preview/route.ts";
import { Profiles } from "./read/profiles.ts";
import { FollowedRounds } from "./rounds/followed-round.ts";
import type { Stores } from "./stores.ts";
import { addTopRoute } from "./top/route.ts";
import { Snapshots } from "./top/snapshots.ts";
import { addStreamRoute } from "./top/stream.ts";

export const startQueryApi: StartService = ({ env, logger, app }) => {
  const [mysql, redis, clickhouse, memoryLimits] = [
    mysqlSettings(env),
    redisSettings(env),
    clickhouseSettings(env),
    memorySettings(env),
  ];
  // Only the health page looks at Kafka.
  const log = env.LAUREL_KAFKA_BROKERS ? new Log(kafkaSettings(env)) : undefined;
  const stores: Stores = {
    ledger: new Ledger(mysql, { connections: 12 }),
    ranks: new RankStore(redis),
    warehouse: clickhouse && new Warehouse(clickhouse),
    logger,
  };

  const memory = new Memory(stores, memoryLimits);
  const rounds = new FollowedRounds(stores, memory);
  const profiles = new Profiles(stores, memory);
  const snapshots = new Snapshots(stores, profiles);

  addTopRoute(app, rounds, snapshots);
  addStreamRoute(app, rounds, snapshots);
  addEntryRoutes(app, { rounds, profiles });
  addSegmentsRoute(app, rounds);
  addLeagueRoutes(app, { rounds, profiles });
  addExportRoute(app, { rounds, profiles });
  addMembersRoute(app, { rounds, profiles }, stores.ledger);
  addRewardsRoute(app, rounds, stores.ledger);
  addPreviewRoute(app, rounds, stores.ledger);
  addHistoryRoute(app, stores);
  addPlayerRoutes(app, stores, log);
  addOwnKeyRoute(app);
  addHealthRoute(app, stores, log);

  return {
    async checkReady() {
      await Promise.all([stores.ledger.checkReady(), stores.ranks.checkReady()]);
    },
    async stop() {
      memory.stop();
      stores.ranks.close();
      await Promise.all([stores.ledger, stores.warehouse, log].map((store) => store?.close()));
    },
  };
};
