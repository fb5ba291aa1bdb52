import { EventEmitter, once } from "node:events";
import { Problem } from "@laurel/shared/http";
import {
  decodeRecord,
  definitionSchema,
  noteHalt,
  type Fetched,
  type Log,
  type LoggedMessage,
  type LogReader,
} from "@laurel/shared/log";
import { Coalescer, type Logger } from "@laurel/shared/runtime";
import { DefinitionView } from "./view.ts";

/** The round service waits this long after closing a round before it seals it. */
const MAX_AGE_MS = 2000;
const POLL_MS = 400;
const CATCH_UP_TIMEOUT_MS = 2000;

/** Keeps a view of the definitions topic in memory, and knows how old it is. */
export class DefinitionFollower {
  view = new DefinitionView();

  private readonly reader: LogReader;
  private readonly progress = new EventEmitter();
  private readonly catchUps: Coalescer<void, void>;
  private position = 0;
  private clusterId: string | undefined;
  private isFollowing = false;
  /** The view holds everything that was logged before this moment. */
  private completeAtMs = -Infinity;

  constructor(
    private readonly log: Log,
    private readonly logger: Logger,
  ) {
    this.reader = log.reader("definitions", { waitMs: POLL_MS });
    this.catchUps = new Coalescer(async (callers) => {
      await this.reachEndInTime();
      return callers;
    });
  }

  get ageMs(): number {
    return performance.now() - this.completeAtMs;
  }

  get isFresh(): boolean {
    return this.ageMs <= MAX_AGE_MS;
  }

  /** Waits until the view holds all that was logged before the call, or fails with a 503. */
  catchUp(): Promise<void> {
    return this.catchUps.ask();
  }

  /** Reads the next records. Call it in a loop. */
  async follow(): Promise<void> {
    if (!this.isFollowing) await this.checkLog();

    const askedAtMs = performance.now();
    const { messages, next, ends } = await this.fetch();

    for (const message of messages) this.apply(message);
    this.position = next.get(0) ?? this.position;
    if (this.position >= (ends.get(0) ?? Infinity)) this.markComplete(askedAtMs);
    this.progress.emit("read");
  }

  private async fetch(): Promise<Fetched> {
    try {
      const fetched = await this.reader.fetch(new Map([[0, this.position]]));
      this.isFollowing = true;
      return fetched;
    } catch (error) {
      this.isFollowing = false;
      throw error;
    }
  }

  /** After an outage Kafka may hold a new log, in which the old position means nothing. */
  private async checkLog(): Promise<void> {
    const clusterId = await this.log.clusterId();
    const end = await this.endOffset();
    if (clusterId === this.clusterId && end >= this.position) return;

    const start = (await this.log.starts("definitions")).get(0) ?? 0;
    this.view = new DefinitionView();
    this.completeAtMs = -Infinity;
    this.position = start;
    this.clusterId = clusterId;
  }

  private apply({ offset, value }: LoggedMessage): void {
    const decoded = value && decodeRecord(definitionSchema, value);

    if (decoded?.status === "newer") {
      noteHalt({ consumer: "ingest-gateway", topic: "definitions" }, "newer_record");
      throw new Error(`Definition ${offset} is from a newer Laurel. Upgrade this gateway.`);
    }
    if (decoded?.status === "undecodable") {
      this.logger.error({ offset, reason: decoded.reason }, "skipped an undecodable definition");
    }
    if (decoded?.status === "ok") this.view.apply(decoded.record, offset);

    // So that a later record which halts the reading does not make this one come again.
    this.position = offset + 1;
  }

  private async reachEndInTime(): Promise<void> {
    const signal = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const timedOut = once(signal, "abort").then(() => signal.throwIfAborted());

    try {
      await Promise.race([this.reachEnd(signal), timedOut]);
    } catch (error) {
      if (!signal.aborted) throw error;

      const detail = "The gateway is behind on the boards and rounds in Kafka. Try again shortly.";
      throw new Problem("unavailable", detail);
    }
  }

  private async reachEnd(signal: AbortSignal): Promise<void> {
    const askedAtMs = performance.now();
    const end = await this.endOffset();

    // After a failed fetch, the position may refer to a log that has since been replaced.
    while (!this.isFollowing || this.position < end) await once(this.progress, "read", { signal });
    this.markComplete(askedAtMs);
  }

  private async endOffset(): Promise<number> {
    return (await this.log.ends("definitions")).get(0) ?? 0;
  }

  private markComplete(atMs: number): void {
    this.completeAtMs = Math.max(this.completeAtMs, atMs);
  }
}
