// Writing game_round. Rows are found without a lock and then locked in key order, because a lock
// taken through another index could cross with one taken through the key.
import { isDeepStrictEqual } from "node:util";
import {
  dropTasks,
  FOLD_SOURCES,
  liveSourcesAmong,
  queueTasks,
  selectDefinitions,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { chunksOf } from "@laurel/shared/runtime";
import { dueAtOf } from "../calendar/life.ts";

/** Leaves time for what gateways accept before they hear of the change. */
export const DELETE_DELAY_MS = 3000;

const ROWS_PER_STATEMENT = 500;

export interface RoundChange {
  before: RoundDefinition | undefined;
  after: RoundDefinition;
}

/** The keys of the rounds that meet a condition, which may go on to order and limit. */
export async function selectKeys(sql: Sql, where: string, values: unknown[]): Promise<string[]> {
  const rows = await sql.rows<{ roundKey: string }>(
    `SELECT round_key AS roundKey FROM game_round WHERE ${where}`,
    values,
  );
  return rows.map((row) => row.roundKey);
}

/** By key, cancelled rounds included. */
export async function lockRounds(sql: Sql, keys: string[]): Promise<Map<string, RoundDefinition>> {
  const rounds = new Map<string, RoundDefinition>();

  // Vitess would take one statement's locks on all its shards at once, in no order.
  for (const chunk of chunksOf([...keys].sort(), sql.isVitess ? 1 : ROWS_PER_STATEMENT)) {
    const locked = await selectDefinitions(
      sql,
      ["round"],
      "SELECT definition FROM game_round FORCE INDEX (PRIMARY) WHERE round_key IN (?) FOR UPDATE",
      [chunk],
    );
    for (const round of locked) rounds.set(round.key, round);
  }
  return rounds;
}

/** Gives each round that differs its next version, and stores it. Returns how many did. */
export async function saveRounds(sql: Sql, changes: RoundChange[]): Promise<number> {
  const versioned = changes
    .filter(({ before, after }) => !isDeepStrictEqual(before, after))
    .map(({ before, after }) => ({
      before,
      after: { ...after, version: (before?.version ?? 0) + 1 },
    }));

  await storeRounds(sql, versioned);
  return versioned.length;
}

export async function changeRounds(
  sql: Sql,
  keys: string[],
  change: (round: RoundDefinition) => RoundDefinition,
): Promise<number> {
  const rounds = [...(await lockRounds(sql, keys)).values()];
  return saveRounds(
    sql,
    rounds.map((before) => ({ before, after: change(before) })),
  );
}

/** Stores versions as unpublished, with the work that they call for. */
export async function storeRounds(sql: Sql, changes: RoundChange[]): Promise<void> {
  for (const chunk of chunksOf(changes, ROWS_PER_STATEMENT)) {
    await sql.run(
      `INSERT INTO game_round (round_key, incarnation, round_id, phase, starts_at, ends_at,
         planned_end, archived_at, due_at, version, published, definition) VALUES ?
       ON DUPLICATE KEY UPDATE phase = VALUES(phase), starts_at = VALUES(starts_at),
         ends_at = VALUES(ends_at), planned_end = VALUES(planned_end),
         archived_at = VALUES(archived_at), due_at = VALUES(due_at), version = VALUES(version),
         published = FALSE, definition = VALUES(definition)`,
      [chunk.map(({ after }) => rowOf(after))],
    );

    const seasons = chunk.filter(mayLackFolds).map(({ after }) => after.key);
    await queueTasks(sql, FOLD_SOURCES, seasons);
    await queueTasks(sql, "live", await movedLiveSources(sql, chunk));

    const leagues = chunk.filter(needsDivisions).map(({ after }) => after.key);
    await queueTasks(sql, "place", leagues);

    const approved = chunk.filter(({ after }) => after.approvals).map(({ after }) => after.key);
    await queueTasks(sql, "announce", approved);
  }
}

function rowOf(round: RoundDefinition): unknown[] {
  return [
    round.key,
    round.incarnation,
    round.roundId,
    round.phase,
    round.startsAt,
    round.endsAt,
    round.phase === "cancelled" ? null : round.plannedEnd,
    round.archivedAt,
    dueAtOf(round),
    round.version,
    false,
    JSON.stringify(round),
  ];
}

function mayLackFolds({ before, after }: RoundChange): boolean {
  if (!after.rules.derived || after.phase === "cancelled") return false;
  if (before?.phase !== after.phase) return true;
  return before.startsAt !== after.startsAt || before.endsAt !== after.endsAt;
}

/** The rounds whose new end may take them into a live season, or out of one. */
async function movedLiveSources(sql: Sql, changes: RoundChange[]): Promise<string[]> {
  const moved = changes
    .filter(({ before, after }) => before && before.endsAt !== after.endsAt)
    .map(({ after }) => after);
  const sources = await liveSourcesAmong(
    sql,
    moved.map(({ incarnation }) => incarnation),
  );
  return moved.filter(({ incarnation }) => sources.has(incarnation)).map(({ key }) => key);
}

function needsDivisions({ before, after }: RoundChange): boolean {
  const hasStarted = (round?: RoundDefinition): boolean =>
    !!round && round.phase !== "scheduled" && round.phase !== "cancelled";
  return !!after.rules.league && hasStarted(after) && !hasStarted(before);
}

/** Removes some rounds of a deleted board, has settlement delete their data, and counts them. */
export async function removeRounds(sql: Sql, incarnation: string, limit: number): Promise<number> {
  const keys = await selectKeys(sql, "incarnation = ? LIMIT ?", [incarnation, limit]);
  if (keys.length === 0) return 0;

  await sql.run("DELETE FROM game_round WHERE round_key IN (?)", [keys]);
  await dropTasks(sql, "review", keys);
  await queueTasks(sql, "delete", keys, DELETE_DELAY_MS);
  return keys.length;
}
