// Finding the rounds that a request or a job is about. Each is one seek in an index.
import type { RoundStatus } from "@laurel/shared/contracts";
import { selectRounds, type RoundFilter, type Sql, type StoredRound } from "@laurel/shared/ledger";
import { IN_GRACE } from "@laurel/shared/log";
import { ROUNDS_AHEAD, type Span } from "../calendar/plan.ts";
import { selectKeys } from "./round-store.ts";

const BY_STATUS: Record<RoundStatus, RoundFilter> = {
  scheduled: { phases: ["scheduled"] },
  open: { phases: ["open"] },
  closing: { phases: [IN_GRACE, "closed"], settled: false },
  settled: { phases: ["closed"], settled: true },
};

export interface RoundsFilter {
  status: RoundStatus | undefined;
  after: [startsAt: number, key: string] | undefined;
  limit: number;
}

export function listRounds(
  sql: Sql,
  incarnation: string,
  { status, after, limit }: RoundsFilter,
): Promise<StoredRound[]> {
  const filter = status ? BY_STATUS[status] : { started: true };
  return selectRounds(sql, {
    ...filter,
    incarnation,
    afterStart: after,
    order: "latest start",
    limit,
  });
}

/** The last rounds that schedules have made for a board, oldest first. */
export async function latestPlanned(sql: Sql, incarnation: string): Promise<Span[]> {
  const spans = await sql.rows<Span>(
    `SELECT starts_at AS startsAt, planned_end AS endsAt FROM game_round
     WHERE incarnation = ? AND planned_end IS NOT NULL ORDER BY planned_end DESC LIMIT ?`,
    [incarnation, ROUNDS_AHEAD],
  );
  return spans.reverse();
}

export function scheduledFrom(sql: Sql, incarnation: string, from: number): Promise<string[]> {
  const where = "incarnation = ? AND phase = 'scheduled' AND starts_at >= ?";
  return selectKeys(sql, where, [incarnation, from]);
}

/** The rounds of a board that have an end, and have not closed. */
export function stillToClose(sql: Sql, incarnation: string): Promise<string[]> {
  const where = "incarnation = ? AND phase IN (?) AND ends_at IS NOT NULL";
  return selectKeys(sql, where, [incarnation, ["scheduled", "open", IN_GRACE]]);
}

/** When any round next changes phase. */
export async function nextDueAt(sql: Sql): Promise<number> {
  const [row] = await sql.rows<{ dueAt: number | null }>(
    "SELECT MIN(due_at) AS dueAt FROM game_round",
  );
  return row?.dueAt ?? Infinity;
}

/** Of rounds due together those that open come first, so that `current` never lapses. */
export function dueRounds(sql: Sql, now: number, limit: number): Promise<string[]> {
  return selectKeys(sql, "due_at <= ? ORDER BY due_at, phase DESC LIMIT ?", [now, limit]);
}
