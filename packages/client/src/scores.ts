import { batchesOf } from "./batches.ts";
import { isLaurelError, LaurelError } from "./errors.ts";
import { randomId } from "./random-id.ts";
import { Resource } from "./resource.ts";
import { ScoreQueue, type QueueOptions } from "./score-queue.ts";
import type { Abortable } from "./transport.ts";
import type { Correction, Posted, Result, ResultsAccepted, Score } from "./types/scores.ts";

export interface AddOptions extends Abortable {
  /** Your id for the match, given to every amount that has no `event_id`. */
  eventId?: string;
}

export class Scores extends Resource {
  /**
   * Posts any number of scores, in as many requests as they need. A missing `finished_at` is set
   * here, once, so that retries repeat it. `roundId` must be a real id, not an alias.
   */
  async post(
    boardId: string,
    roundId: string,
    scores: Score[],
    { signal }: Abortable = {},
  ): Promise<Posted> {
    const posted: Posted = { accepted: 0, receipts: [] };

    for (const batch of batchesOf(timed(scores))) {
      const body = { board_id: boardId, round_id: roundId, scores: batch };
      const { receipt } = await this.transport
        .json<{ receipt: string }>({ method: "POST", path: "/v1/scores", body, signal })
        .catch((error: unknown) => Promise.reject(countedFrom(posted.accepted, error)));

      posted.accepted += batch.length;
      posted.receipts.push(receipt);
    }
    return posted;
  }

  /**
   * Adds amounts on a `keep: "sum"` board. With `eventId`, the whole call can be repeated, even
   * after a restart. Without it each amount gets a random id, which covers the SDK's own retries.
   */
  async add(
    boardId: string,
    roundId: string,
    amounts: Score[],
    options: AddOptions = {},
  ): Promise<Posted> {
    if (options.eventId !== undefined) assertOneAmountEach(amounts);

    const events = amounts.map((amount) => ({
      ...amount,
      event_id: amount.event_id ?? options.eventId ?? randomId(),
    }));
    return this.post(boardId, roundId, events, options);
  }

  /**
   * Posts a match's scores to all of its boards or to none, in one request of up to 5,000. A missing
   * `finished_at` is set here, once, so that a retry goes to the same rounds.
   */
  postResults(results: Result[], { signal }: Abortable = {}): Promise<ResultsAccepted> {
    const body = { scores: timed(results) };
    return this.transport.json({ method: "POST", path: "/v1/results", body, signal });
  }

  /** Gathers scores that come one at a time into batches. */
  queue(options: QueueOptions = {}): ScoreQueue {
    return new ScoreQueue(
      (boardId, roundId, scores) => this.post(boardId, roundId, scores),
      options,
    );
  }

  /** Replaces, removes, hides or restores scores. A settled round gets its next revision. */
  correct(correction: Correction): Promise<{ receipt: string }> {
    const body = { ...correction, id: correction.id ?? randomId() };
    return this.transport.json({ method: "POST", path: "/v1/corrections", body });
  }
}

function timed<Given extends Score>(scores: Given[]): Given[] {
  const now = new Date().toISOString();
  return scores.map((score) => ({ ...score, finished_at: score.finished_at ?? now }));
}

/** Amounts of one player that share an event id are repeats to Laurel, and only one would count. */
function assertOneAmountEach(amounts: Score[]): void {
  const players = new Set<string>();

  for (const [index, { user_id, event_id }] of amounts.entries()) {
    if (event_id != null) continue;

    if (players.has(String(user_id))) {
      const path = `scores.${index}.event_id`;
      const message = "is needed for a player's second amount; or add their amounts up";
      throw new LaurelError("invalid_request", `${path}: ${message}`, {
        errors: [{ path, message }],
      });
    }
    players.add(String(user_id));
  }
}

/** The server counts scores within one request; the caller needs places in their own list. */
function countedFrom(accepted: number, error: unknown): unknown {
  if (accepted === 0 || !isLaurelError(error)) return error;

  const renumber = (text: string): string =>
    text.replace(/\bscores\.(\d+)/g, (_, index: string) => `scores.${Number(index) + accepted}`);
  const message = `${renumber(error.message)} (the first ${accepted} scores were accepted)`;

  return new LaurelError(error.code, message, {
    status: error.status,
    errors: error.errors.map((field) => ({ ...field, path: renumber(field.path) })),
    retryAfterMs: error.retryAfterMs,
    mayHaveCounted: error.mayHaveCounted,
    cause: error,
  });
}
