import { kafkaSettings, mysqlSettings } from "@laurel/shared/config";
import { dueTasks, Ledger, RESTORED_DEFINITIONS, RESTORED_DELIVERIES } from "@laurel/shared/ledger";
import { definitionSchema, deliveryRecordSchema, Log } from "@laurel/shared/log";
import { Jobs, rest, type StartService } from "@laurel/shared/runtime";
import { startAccess } from "./access/start.ts";
import { Alarm } from "./alarm.ts";
import { addBoardRoutes } from "./boards/routes.ts";
import { keepUpBoards } from "./boards/upkeep.ts";
import { Follower } from "./definitions/follower.ts";
import { restoreDefinitions } from "./definitions/restore.ts";
import { DefinitionWriter } from "./definitions/writer.ts";
import { endHolds } from "./review/holds.ts";
import { addReviewRoutes } from "./review/routes.ts";
import { archivePastHotDays } from "./rounds/archiving.ts";
import { addRoundReadRoutes, addRoundWriteRoutes } from "./rounds/routes.ts";
import { sealRounds } from "./rounds/sealer.ts";
import { keepTime } from "./rounds/timekeeper.ts";
import { announce } from "./webhooks/announcer.ts";
import { addDeliveryRoutes, addWebhookRoutes } from "./webhooks/routes.ts";
import { SecretCipher } from "./webhooks/secret-cipher.ts";
import { SecretUpkeep } from "./webhooks/secret-upkeep.ts";
import { Sender } from "./webhooks/sender.ts";
import { keepUpDeliveries, restoreDeliveries } from "./webhooks/upkeep.ts";

const IDLE_REST_MS = 500;
const UNTIL_RUNG_MS = 3_600_000;
const TASKS_PER_STEP = 200;

export const startRoundService: StartService = ({ env, logger, app }) => {
  const cipher = new SecretCipher(env);
  const log = new Log(kafkaSettings(env));
  const ledger = new Ledger(mysqlSettings(env));
  // Reads, which anyone may send to a public board, must not hold up the calendar.
  const readLedger = new Ledger(mysqlSettings(env), { connections: 4 });
  const jobs = new Jobs(logger);
  const { signal } = jobs;

  const definitions = new Follower(
    { ...RESTORED_DEFINITIONS, ledger, log, logger, schema: definitionSchema },
    restoreDefinitions,
  );
  const deliveries = new Follower(
    { ...RESTORED_DELIVERIES, ledger, log, logger, schema: deliveryRecordSchema },
    restoreDeliveries,
    definitions,
  );
  const catchUp = (): Promise<unknown> =>
    Promise.all([definitions.catchUp(), deliveries.catchUp()]);

  const writer = new DefinitionWriter(ledger, log, definitions);
  const sender = new Sender({ ledger, log, logger, cipher, catchUp, signal });
  const timekeeper = new Alarm();
  const holdsDue = new Alarm();
  signal.addEventListener("abort", () => holdsDue.ring());

  addBoardRoutes(app, readLedger, writer);
  addRoundReadRoutes(app, readLedger);
  addRoundWriteRoutes(app, ledger, writer, timekeeper);
  addReviewRoutes(app, { ledger: readLedger, log, writer });
  addWebhookRoutes(app, readLedger, writer, cipher);
  addDeliveryRoutes(app, readLedger, writer, sender);
  const stopAccess = startAccess({ env, logger, app }, { ledger, readLedger });

  jobs.repeat("restore definitions", 0, () => definitions.follow());
  jobs.watch("publish leftovers", 1000, () => writer.publishLeftovers());
  jobs.repeat("keep time", 0, () => keepTime(ledger, writer, timekeeper));
  jobs.repeat("seal", 0, () => sealRounds({ ledger, log }, definitions, signal));
  jobs.repeat("archive", 10_000, () => archivePastHotDays(ledger, writer, definitions));
  jobs.repeat("keep up boards", 0, async () => {
    if (!(await keepUpBoards(ledger, writer, logger))) await rest(IDLE_REST_MS, signal);
  });

  jobs.repeat("restore deliveries", 0, () => deliveries.follow());
  jobs.repeat("send webhooks", 0, () => sender.sendDue());
  jobs.watch("keep up deliveries", 2000, () => keepUpDeliveries(ledger, signal));
  jobs.repeat("announce", 0, async () => {
    const due = await dueTasks(ledger, ["announce", "review"], TASKS_PER_STEP);
    if (due.some(({ kind }) => kind === "review")) holdsDue.ring();

    const tasks = due.filter(({ kind }) => kind === "announce");
    if (tasks.length === 0) return rest(IDLE_REST_MS, signal);

    await definitions.catchUp();
    await announce(ledger, tasks);
    sender.wake();
  });
  // An approval waits for settlement to catch up, which must not delay other rounds' webhooks.
  jobs.repeat("end holds", 0, async () => {
    const tasks = await dueTasks(ledger, ["review"], TASKS_PER_STEP);
    if (tasks.length === 0) return holdsDue.rest(UNTIL_RUNG_MS);

    await definitions.catchUp();
    await endHolds({ ledger, log, writer }, tasks);
  });
  if (cipher.hasKey) {
    const secrets = new SecretUpkeep({ ledger, log, logger, writer, cipher, catchUp });
    jobs.repeat("encrypt secrets", 30_000, () => secrets.run());
  }

  return {
    checkReady: async () => void (await definitions.catchUp()),
    async stop() {
      stopAccess();
      await jobs.stop();
      await sender.finish();
      await Promise.all([log.close(), ledger.close(), readLedger.close()]);
    },
  };
};
