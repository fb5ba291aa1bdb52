import { kafkaSettings, mysqlSettings, readVariables } from "@laurel/shared/config";
import { Ledger } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { Jobs, pause, type StartService } from "@laurel/shared/runtime";
import { z } from "zod";
import { Directory } from "./definitions/directory.ts";
import { DefinitionFollower } from "./definitions/follower.ts";
import { reportGauges } from "./metrics.ts";
import { addBanRoutes } from "./moderation/bans.ts";
import { addCorrectionRoutes } from "./moderation/corrections.ts";
import { addDivisionRoutes } from "./moderation/divisions.ts";
import { addErasureRoutes } from "./moderation/erasures.ts";
import { addVoidRoutes } from "./moderation/voids.ts";
import { addProfileRoutes } from "./profiles.ts";
import { ScoreQueue } from "./scores/queue.ts";
import { addScoreRoutes } from "./scores/routes.ts";

const WRITTEN_TOPICS = ["scores", "definitions", "profiles"] as const;
const CHECK_TOPICS_MS = 60_000;
const SAVE_VIEW_MS = 600_000;

const variables = {
  LAUREL_INGEST_LINGER_MS: z.coerce.number().min(0).max(200).default(2),
  LAUREL_INGEST_QUEUE_MB: z.coerce.number().positive().max(1024).default(8),
};

export const startIngestGateway: StartService = ({ env, logger, app }) => {
  const settings = readVariables(env, variables);
  const log = new Log(kafkaSettings(env));
  const ledger = new Ledger(mysqlSettings(env), { connections: 4 });

  const follower = new DefinitionFollower(log, logger);
  const directory = new Directory(follower, ledger);
  const queue = new ScoreQueue(log, {
    lingerMs: settings.LAUREL_INGEST_LINGER_MS,
    maxBytes: settings.LAUREL_INGEST_QUEUE_MB * 2 ** 20,
  });

  addScoreRoutes(app, directory, queue);
  addProfileRoutes(app, log);
  addCorrectionRoutes(app, directory, log);
  addBanRoutes(app, directory, { log, ledger });
  addDivisionRoutes(app, directory, log);
  addVoidRoutes(app, directory, log);
  addErasureRoutes(app, directory, { log, ledger });
  reportGauges({ queueBytes: () => queue.bytes, viewAgeMs: () => follower.ageMs });

  const jobs = new Jobs(logger);
  jobs.repeat("follow definitions", 0, () => follower.follow());
  jobs.repeat("save the view", 1000, async () => {
    if (!follower.isFresh) return;

    await follower
      .saveIfDue()
      .catch((err: unknown) => logger.warn({ err }, "could not save the view"));
    // At random, so that gateways that started together do not go on saving together.
    await pause(SAVE_VIEW_MS * (0.5 + Math.random() / 2), jobs.signal);
  });
  // Puts an unsafe setting into this service's log, and not only into the answer of /readyz.
  jobs.repeat("check topics", CHECK_TOPICS_MS, () => log.checkTopics(WRITTEN_TOPICS));

  return {
    // Not MySQL: a gateway must stay in service, taking scores, while that is down.
    async checkReady() {
      // The producer has its own connection, which can stall while the follower's works.
      queue.checkMoving();
      if (!follower.isFresh) await follower.catchUp();
      await log.checkTopics(WRITTEN_TOPICS);
    },

    async stop() {
      await queue.drain();
      await jobs.stop();
      await Promise.all([log.close(), ledger.close()]);
    },
  };
};
