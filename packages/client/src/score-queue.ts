import { MAX_BATCH_ITEMS } from "./batches.ts";
import { isLaurelError, LaurelError } from "./errors.ts";
import type { Posted, Score } from "./types/scores.ts";

/** A refusal names at most this many of its faults. */
const MAX_NAMED_ERRORS = 20;

export interface QueueOptions {
  /** How long a score waits for others to join it. Default: 20 ms. */
  lingerMs?: number;
  /** Past this many unanswered scores, `push` fails with `queue_full`. Default: 50,000. */
  maxPending?: number;
}

type Post = (boardId: string, roundId: string, scores: Score[]) => Promise<Posted>;

interface Waiter {
  score: Score;
  resolve: (posted: Posted) => void;
  reject: (error: unknown) => void;
}

interface Batch {
  boardId: string;
  roundId: string;
  waiters: Waiter[];
}

export class ScoreQueue {
  readonly #post: Post;
  readonly #lingerMs: number;
  readonly #maxPending: number;
  readonly #filling = new Map<string, Batch>();
  readonly #sending = new Set<Promise<void>>();
  #pending = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(post: Post, { lingerMs = 20, maxPending = 50_000 }: QueueOptions) {
    this.#post = post;
    this.#lingerMs = lingerMs;
    this.#maxPending = maxPending;
  }

  /** Resolves once Laurel holds the score. A bad or late score fails alone, not with its batch. */
  async push(boardId: string, roundId: string, score: Score): Promise<Posted> {
    if (this.#pending >= this.#maxPending) {
      throw new LaurelError("queue_full", `${this.#pending} scores are already waiting`);
    }

    const timed = { ...score, finished_at: score.finished_at ?? new Date() };
    // Throws here for what JSON cannot hold, such as a BigInt, and not later for the whole batch.
    JSON.stringify(timed);

    const key = JSON.stringify([boardId, roundId]);
    const batch = this.#filling.get(key) ?? { boardId, roundId, waiters: [] };
    this.#filling.set(key, batch);

    const answer = new Promise<Posted>((resolve, reject) => {
      batch.waiters.push({ score: timed, resolve, reject });
    });
    this.#pending++;

    if (batch.waiters.length === MAX_BATCH_ITEMS) this.#sendAll();
    else this.#timer ??= setTimeout(() => this.#sendAll(), this.#lingerMs);

    return answer.finally(() => this.#pending--);
  }

  /** Sends what is waiting, and returns when every score has its answer. Call it before exit. */
  async flush(): Promise<void> {
    this.#sendAll();
    await Promise.all(this.#sending);
  }

  #sendAll(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;

    for (const batch of this.#filling.values()) {
      const sent: Promise<void> = this.#send(batch).finally(() => this.#sending.delete(sent));
      this.#sending.add(sent);
    }
    this.#filling.clear();
  }

  async #send(batch: Batch, wasInDoubt = false): Promise<void> {
    const { boardId, roundId, waiters } = batch;
    if (waiters.length === 0) return;

    try {
      const scores = waiters.map((waiter) => waiter.score);
      const { receipts } = await this.#post(boardId, roundId, scores);
      for (const waiter of waiters) waiter.resolve({ accepted: 1, receipts });
    } catch (error) {
      const isInDoubt = isLaurelError(error) && (error.mayHaveCounted ||= wasInDoubt);
      const others = rejectCulprits(waiters, error, isInDoubt);

      // At a round's end thousands can be late. Shedding 20 a request would outlast the grace.
      const mayHoldMore = waiters.length - others.length >= MAX_NAMED_ERRORS;
      const parts = mayHoldMore ? halvesByTime(others) : [others];
      for (const part of parts) await this.#send({ ...batch, waiters: part }, isInDoubt);
    }
  }
}

/** The earlier half first, so that the scores that were in time go before the late ones. */
function halvesByTime(waiters: Waiter[]): Waiter[][] {
  const timeOf = ({ score }: Waiter): number => new Date(score.finished_at!).getTime();
  const inOrder = [...waiters].sort((a, b) => timeOf(a) - timeOf(b));

  const middle = Math.ceil(waiters.length / 2);
  return [inOrder.slice(0, middle), inOrder.slice(middle)];
}

/** Fails the scores that the error names and returns the others. If it names none, all fail. */
function rejectCulprits(waiters: Waiter[], error: unknown, mayHaveCounted: boolean): Waiter[] {
  const culprits = new Set<Waiter>();

  for (const { path, message } of isLaurelError(error, "invalid_request") ? error.errors : []) {
    const [list, index, ...rest] = path.split(".");
    const waiter = list === "scores" ? waiters[Number(index)] : undefined;
    if (!waiter) continue;

    const field = rest.join(".");
    const details = { status: 400, errors: [{ path: field, message }], mayHaveCounted };
    waiter.reject(new LaurelError("invalid_request", `${field || "score"}: ${message}`, details));
    culprits.add(waiter);
  }
  if (culprits.size > 0) return waiters.filter((waiter) => !culprits.has(waiter));

  for (const waiter of waiters) waiter.reject(error);
  return [];
}
