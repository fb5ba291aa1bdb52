import { Problem } from "@laurel/shared/http";
import { encodeReceipt, type Log, type RoundDefinition } from "@laurel/shared/log";
import type { PostedScore } from "@laurel/shared/ranking";
import { checkLoggedInTime } from "../definitions/deadline.ts";
import { batchScores, refused, sendSeconds } from "../metrics.ts";
import { Batch, estimateBytes } from "./batch.ts";

/** A batch takes no more requests past this size. A larger request is sent alone. */
const FULL_BATCH_BYTES = 512 * 1024;
/** Each send costs Kafka an fsync. After a batch of 50 scores, linger 8 times as long. */
const BUSY_SCORES = 50;
const BUSY_LINGER_FACTOR = 8;
/** Flush at 100 waiting requests: every client may be waiting already, so no more would come. */
const FLUSH_AT_REQUESTS = 100;
/** Refuse new requests once Kafka has left a send unanswered for this long. */
const STALLED_MS = 3000;

export interface QueueLimits {
  lingerMs: number;
  maxBytes: number;
}

export interface RoundScores {
  round: RoundDefinition;
  scores: PostedScore[];
}

interface Waiting {
  batch: Batch;
  bytes: number;
  scores: number;
  openedAtMs: number;
  callers: { resolve(offsets: number[]): void; reject(error: unknown): void }[];
}

/**
 * Sends scores to the log, one batch at a time. A batch waits `lingerMs` for more requests, and
 * grows while the one before it is in flight, so that the cost per score falls as the load rises.
 */
export class ScoreQueue {
  /** Waiting or in flight. */
  bytes = 0;

  private readonly waiting: Waiting[] = [];
  private sending: Promise<void> | undefined;
  private busyUntilMs = 0;
  private sentAtMs: number | undefined;
  private stopLingering: (() => void) | undefined;

  constructor(
    private readonly log: Pick<Log, "append">,
    private readonly limits: QueueLimits,
  ) {}

  /** Gives the receipt once Kafka holds every one of the scores. */
  add(round: RoundDefinition, scores: PostedScore[]): Promise<string> {
    return this.addAll([{ round, scores }]).then(([receipt]) => receipt!);
  }

  /** Gives a receipt for each part. They are refused together, or sent together. */
  addAll(parts: RoundScores[]): Promise<string[]> {
    const bytes = parts.reduce((sum, { scores }) => sum + estimateBytes(scores), 0);
    this.checkRoom(bytes);

    const waiting = this.batchWithRoom(bytes);
    const receipts = parts.map(({ round, scores }) => waiting.batch.add(round, scores));
    waiting.bytes += bytes;
    for (const { scores } of parts) waiting.scores += scores.length;
    this.bytes += bytes;

    return new Promise((resolve, reject) => {
      waiting.callers.push({
        resolve: (offsets) =>
          resolve(receipts.map((receiptFrom) => encodeReceipt(receiptFrom(offsets)))),
        reject,
      });
      if (waiting.callers.length === FLUSH_AT_REQUESTS) this.stopLingering?.();
      this.sending ??= this.sendAll();
    });
  }

  async drain(): Promise<void> {
    await this.sending;
  }

  /** Fails with a 503 while a send is stalled. */
  checkMoving(): void {
    if (this.sentAtMs !== undefined && performance.now() - this.sentAtMs > STALLED_MS) {
      throw new Problem("unavailable", "Kafka is slow to answer. Try again shortly.");
    }
  }

  /** Fails with a 429 if `bytes` do not fit. Before a body is read, assume an eighth of the queue. */
  checkRoom(bytes: number = this.limits.maxBytes / 8): void {
    this.checkMoving();
    if (this.bytes > 0 && this.bytes + bytes > this.limits.maxBytes) {
      refused.inc();
      throw new Problem(
        "rate_limited",
        "Scores are coming faster than Kafka takes them. Slow down.",
      );
    }
  }

  private batchWithRoom(bytes: number): Waiting {
    const last = this.waiting.at(-1);
    if (last && last.bytes + bytes <= FULL_BATCH_BYTES) return last;

    const openedAtMs = performance.now();
    const opened = { batch: new Batch(), bytes: 0, scores: 0, openedAtMs, callers: [] };
    this.waiting.push(opened);
    return opened;
  }

  private async sendAll(): Promise<void> {
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      const lingerMs =
        Math.max(next.openedAtMs + this.limits.lingerMs, this.busyUntilMs) - performance.now();
      const isFull = this.waiting.length > 1 || next.callers.length >= FLUSH_AT_REQUESTS;
      if (lingerMs > 0 && !isFull) await this.linger(lingerMs);

      this.waiting.shift();
      if (next.scores >= BUSY_SCORES)
        this.busyUntilMs = performance.now() + BUSY_LINGER_FACTOR * this.limits.lingerMs;
      await this.send(next);
    }
    this.sending = undefined;
  }

  private async linger(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      timer = setTimeout(resolve, ms);
      this.stopLingering = resolve;
    });
    clearTimeout(timer);
  }

  private async send(sent: Waiting): Promise<void> {
    this.sentAtMs = performance.now();

    try {
      const offsets = await this.log.append(sent.batch.messages());
      sendSeconds.observe((performance.now() - this.sentAtMs) / 1000);
      checkLoggedInTime(sent.openedAtMs);
      batchScores.observe(sent.scores);

      this.bytes -= sent.bytes;
      for (const caller of sent.callers) caller.resolve(offsets);
    } catch (error) {
      // Fail the waiting batches too, or each would wait out a timeout of its own.
      const failed = [sent, ...this.waiting.splice(0)];
      this.bytes = 0;
      for (const caller of failed.flatMap((waiting) => waiting.callers)) caller.reject(error);
    }
    this.sentAtMs = undefined;
  }
}
