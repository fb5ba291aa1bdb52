import { setTimeout as sleep } from "node:timers/promises";
import {
  formatTime,
  routes,
  STUCK_REASONS,
  type Health,
  type StoreState,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import {
  APPLIED_SCORES,
  type Checkpoint,
  measurePendingDeliveries,
  readCheckpoints,
  readStuckReasons,
  secondsSinceClose,
  selectRounds,
  type Sql,
  type Subscription,
  SYNCED_SCORES,
  waitingRounds,
} from "@laurel/shared/ledger";
import type { Log, Positions } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { Stores } from "../stores.ts";
import { lagMeter } from "./lag.ts";

const ANSWER_WITHIN_MS = 2000;
const MAX_LISTED_ROUNDS = 100;

type Backlogs = Pick<Health, "rounds_waiting" | "rounds_stuck" | "refilling"> & Counts;
type Counts = Pick<
  Health,
  "dead_letters" | "webhook_backlog" | "webhook_wait_seconds" | "sync_backlog"
>;

const UNKNOWN: Backlogs = {
  rounds_waiting: [],
  rounds_stuck: [],
  refilling: [],
  dead_letters: 0,
  webhook_backlog: 0,
  webhook_wait_seconds: 0,
  sync_backlog: 0,
};

/** Answers even while stores are down, since that is when it is read. `log` is optional here. */
export function addHealthRoute(
  app: FastifyInstance,
  { ledger, ranks, warehouse }: Stores,
  log: Log | undefined,
): void {
  const measureLag = log && lagMeter(ledger, log);
  const lagOf = async (subscription: Subscription): Promise<number | null> =>
    (measureLag && (await ask(measureLag(subscription))).answer) ?? null;

  addRoute(app, routes.getLag, async () => ({
    lag_seconds: await lagOf(APPLIED_SCORES),
    measured: log !== undefined,
  }));

  addRoute(app, routes.getHealth, async () => {
    const [ends, checkpoints, backlogs, redis, clickhouse, lag, syncLag] = await Promise.all([
      log && ask(log.ends("scores")),
      ask(readCheckpoints(ledger, APPLIED_SCORES)),
      ask(readBacklogs(ledger)),
      ask(ranks.checkReady()),
      warehouse && ask(warehouse.checkReady()),
      lagOf(APPLIED_SCORES),
      warehouse && lagOf(SYNCED_SCORES),
    ]);

    return {
      as_of: formatTime(Date.now()),
      ...progressOf(ends?.answer, checkpoints.answer),
      lag_seconds: lag,
      sync_lag_seconds: syncLag ?? null,
      ...(backlogs.answer ?? UNKNOWN),
      stores: {
        kafka: ends?.state ?? "off",
        mysql: backlogs.state,
        redis: redis.state,
        clickhouse: clickhouse?.state ?? "off",
      },
    };
  });
}

function ask<T>(question: Promise<T>): Promise<{ state: StoreState; answer?: T }> {
  const down = { state: "down" } as const;
  const answered = question.then(
    (answer) => ({ state: "up", answer }) as const,
    () => down,
  );
  return Promise.race([answered, sleep(ANSWER_WITHIN_MS, down, { ref: false })]);
}

function progressOf(
  ends: Positions | undefined,
  checkpoints: Checkpoint[] | undefined,
): Pick<Health, "scores_applied" | "lag_records" | "partitions"> {
  const applied = new Map(checkpoints?.map(({ partition, nextOffset }) => [partition, nextOffset]));
  const partitions = [...(checkpoints && ends ? ends : [])]
    .map(([partition, end]) => ({
      partition,
      lag_records: Math.max(end - (applied.get(partition) ?? 0), 0),
    }))
    .sort((a, b) => a.partition - b.partition);

  return {
    scores_applied: checkpoints?.reduce((sum, { consumed }) => sum + consumed, 0) ?? 0,
    lag_records: partitions.reduce((sum, { lag_records }) => sum + lag_records, 0),
    partitions,
  };
}

async function readBacklogs(sql: Sql): Promise<Backlogs> {
  const waiting = await waitingRounds(sql, MAX_LISTED_ROUNDS);
  const refilling = await selectRounds(sql, {
    withTask: "refill",
    ranked: true,
    limit: MAX_LISTED_ROUNDS,
  });

  return {
    rounds_waiting: waiting.map((round) => ({
      board_id: round.boardId,
      round_id: round.roundId,
      closes_at: formatTime(round.closesAt ?? round.endsAt!),
      waited_seconds: secondsSinceClose(round),
    })),
    rounds_stuck: await readStuckRounds(sql),
    refilling: refilling.map(({ round }) => ({ board_id: round.boardId, round_id: round.roundId })),
    ...(await readCounts(sql)),
  };
}

async function readCounts(sql: Sql): Promise<Counts> {
  const [counts] = await sql.rows<Pick<Counts, "dead_letters" | "sync_backlog">>(
    `SELECT (SELECT COUNT(*) FROM dead_letter) AS dead_letters,
       (SELECT COUNT(*) FROM round_task WHERE kind = 'sync') AS sync_backlog`,
  );
  const { count, waitSeconds } = await measurePendingDeliveries(sql);
  return { ...counts!, webhook_backlog: count, webhook_wait_seconds: waitSeconds };
}

async function readStuckRounds(sql: Sql): Promise<Health["rounds_stuck"]> {
  const reasons = await readStuckReasons(sql, MAX_LISTED_ROUNDS);
  if (reasons.size === 0) return [];

  return (await selectRounds(sql, { keys: [...reasons.keys()] })).map(({ round }) => {
    const reason = reasons.get(round.key)!;
    const detail = STUCK_REASONS[reason] ?? "See the log of settlement.";
    return { board_id: round.boardId, round_id: round.roundId, reason, detail };
  });
}
