// A league's round takes its divisions from the round before, so its rounds must form one line.
// The caller of a check holds the board's lock.
import { formatTime, Problem } from "@laurel/shared/contracts";
import {
  isPlacing,
  readShards,
  selectRounds,
  type RoundQuery,
  type Sql,
} from "@laurel/shared/ledger";
import type { BoardDefinition, RoundDefinition } from "@laurel/shared/log";
import { pollUntil } from "@laurel/shared/runtime";
import type { Write } from "../definitions/writer.ts";

/** A round that starts within this time may take its divisions before another is put ahead of it. */
const STARTING_MS = 2000;
const PLACING_WAIT_MS = 2000;

/** Refuses times that overlap another round, or lie before one that has started. */
export async function checkLeagueRound(
  { sql, now }: Write,
  round: RoundDefinition,
  stored?: RoundDefinition,
): Promise<void> {
  if (!round.rules.league) return;

  const { incarnation, key, startsAt, endsAt } = round;
  const nearest = async (side: RoundQuery): Promise<RoundDefinition | undefined> => {
    const found = await selectRounds(sql, { incarnation, ...side, limit: 2 });
    return found.find((each) => each.round.key !== key)?.round;
  };
  const before = await nearest({ startsBefore: startsAt + 1, order: "latest start" });
  const after = await nearest({ startsAfter: startsAt, order: "earliest start" });

  if (before && (before.endsAt ?? Infinity) > startsAt) throw overlap(before);
  if (after && (endsAt ?? Infinity) > after.startsAt) throw overlap(after);

  if (stored?.startsAt === startsAt) return;
  if (after && (after.phase !== "scheduled" || after.startsAt < now + STARTING_MS)) {
    const cause = `"${after.roundId}" has started, at ${formatTime(after.startsAt)}`;
    throw new Problem("conflict", `A league's rounds are made in order, and ${cause}.`);
  }
}

function overlap({ roundId, startsAt, endsAt }: RoundDefinition): Problem {
  const end = endsAt === null ? "until it is closed" : `to ${formatTime(endsAt)}`;
  const cause = `"${roundId}" runs from ${formatTime(startsAt)} ${end}`;
  const cure = "Close it first, or give other times.";
  return new Problem("conflict", `A league's rounds may not overlap, and ${cause}. ${cure}`);
}

/** For a league whose rules or schedule have changed. It may have only just become one. */
export async function checkHandMadeRounds(write: Write, board: BoardDefinition): Promise<void> {
  const { incarnation, schedule } = board;
  const unended = await selectRounds(write.sql, { incarnation, phases: ["scheduled", "open"] });

  for (const { round } of unended.filter((each) => each.round.plannedEnd === null)) {
    if (schedule) {
      const cure = `Close or cancel "${round.roundId}" before it has a schedule.`;
      throw new Problem("conflict", `A league's rounds may not overlap. ${cure}`);
    }
    await checkLeagueRound(write, round, round);
  }
}

/** A league's schedule starts no round before the last one that was made by hand has ended. */
export async function endOfHandMadeRounds(sql: Sql, board: BoardDefinition): Promise<number> {
  if (!board.rules.league) return -Infinity;

  const { incarnation } = board;
  const [last] = await selectRounds(sql, { incarnation, order: "latest start", limit: 1 });
  return last?.round.plannedEnd === null ? last.round.endsAt! : -Infinity;
}

/**
 * Gives settlement a moment to bring a new round its divisions, so that the caller's first scores
 * place their players as they come. If it takes longer, they are placed a little later.
 */
export async function waitForPlacing(sql: Sql, round: RoundDefinition): Promise<void> {
  const { incarnation, key, rules, phase, startsAt } = round;
  if (!rules.league || phase === "scheduled") return;

  const query = { incarnation, startsBefore: startsAt, order: "latest start", limit: 1 } as const;
  const [before] = await selectRounds(sql, query);
  if (before?.round.rules.league && !before.result) return;

  const hasBegun = async (): Promise<boolean> =>
    (await readShards(sql, key)).filter(isPlacing).length === rules.shards;
  await pollUntil(hasBegun, { withinMs: PLACING_WAIT_MS, maxRestMs: 50 });
}
