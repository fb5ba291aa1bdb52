import type { Laurel, Round, Score } from "@laurel/client";
import pMap from "p-map";
import { SETTLING_MS } from "../settling.ts";
import { withProgress } from "../terminal/progress.ts";
import type { Checked } from "./check.ts";
import { CONCURRENT_ROUNDS, type BoardPlan } from "./plan.ts";
import type { TimesPlan } from "./round-times.ts";
import type { Batch, Spool } from "./spool.ts";

export interface Shipment {
  board: BoardPlan;
  checked: Checked;
  spool: Spool;
  totalsEventId?: string;
}

const CONCURRENT_BATCHES = 8;

/**
 * A round made with an end that has passed takes scores only for its grace, which a large import
 * would outlast. So it is made with no end, and is given one when it is closed.
 */
export function makeRounds(
  laurel: Laurel,
  boardId: string,
  roundIds: string[],
  times: TimesPlan,
  notify: boolean,
): Promise<Round[]> {
  function make(id: string): Promise<Round> {
    const { startsMs, endsMs } = times.byRound.get(id) ?? {};
    const ends_at = pastEndOf(times, id) ? undefined : dateOf(endsMs);
    return laurel.rounds.put(boardId, id, { starts_at: dateOf(startsMs), ends_at, notify });
  }
  return pMap(roundIds, make, { concurrency: CONCURRENT_ROUNDS });
}

export function pastEndOf(times: TimesPlan, roundId: string): Date | undefined {
  const endsMs = times.byRound.get(roundId)?.endsMs;
  return endsMs !== undefined && endsMs <= Date.now() ? new Date(endsMs) : undefined;
}

function dateOf(ms: number | undefined): Date | undefined {
  return ms === undefined ? undefined : new Date(ms);
}

/** Sends the scores of these rounds, and returns their number once they are ranked. */
export async function sendScores(
  laurel: Laurel,
  shipment: Shipment,
  open: Round[],
): Promise<number> {
  const { board, checked, spool } = shipment;
  const rounds = new Map(open.map((round) => [round.round_id, round]));
  const total = open.reduce((sum, round) => sum + checked.rounds.get(round.round_id)!.scores, 0);
  const version = Date.now();

  await withProgress("Sending", total, (progress) => {
    let sent = 0;

    async function send(batch: Batch): Promise<void> {
      const round = rounds.get(batch.roundId);
      if (!round) return;

      const scores = repeatable(batch, round, shipment, version);
      const { receipts } = await laurel.scores.post(board.id, batch.roundId, scores);
      // Waiting here keeps a large import from queueing ahead of live play.
      await laurel.leaderboard(board.id, batch.roundId).shows(receipts);
      progress.update((sent += scores.length));
    }

    return pMap(spool.batches(), send, { concurrency: CONCURRENT_BATCHES });
  });
  return total;
}

/** Fills in what the rows lack with values that a second import arrives at too. */
function repeatable(batch: Batch, round: Round, shipment: Shipment, version: number): Score[] {
  const { board, checked, totalsEventId } = shipment;
  const timed = batch.scores.map((score) => ({ finished_at: round.starts_at, ...score }));
  if (board.settings.keep !== "sum") return timed;

  if (totalsEventId) return timed.map((score) => ({ ...score, event_id: totalsEventId, version }));

  const { fingerprint } = checked.rounds.get(batch.roundId)!;
  const prefix = fingerprint.copy().digest("base64url").slice(0, 16);
  return timed.map((score, index) => ({ event_id: `${prefix}-${batch.start + index}`, ...score }));
}

/** Closes them all first, so that they settle side by side. */
export async function closeRounds(
  laurel: Laurel,
  boardId: string,
  rounds: Round[],
  times: TimesPlan,
): Promise<void> {
  const limit = { concurrency: CONCURRENT_ROUNDS };
  await pMap(
    rounds,
    ({ round_id: id }) => laurel.rounds.close(boardId, id, { ends_at: pastEndOf(times, id) }),
    limit,
  );

  await withProgress("Settling", rounds.length, (progress) => {
    let settled = 0;

    async function wait(round: Round): Promise<void> {
      await laurel.rounds.settled(boardId, round.round_id, { timeoutMs: SETTLING_MS });
      progress.update(++settled);
    }
    return pMap(rounds, wait, limit);
  });
}
