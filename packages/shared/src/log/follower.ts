import { EventEmitter, once } from "node:events";
import type { z } from "zod";
import { Problem } from "../contracts/index.ts";
import { Coalescer, type Logger } from "../runtime/index.ts";
import { decodeRecord } from "./codec.ts";
import { noteHalt } from "./halts.ts";
import type { Log } from "./log.ts";
import type { Fetched, LogReader } from "./reader.ts";
import type { LoggedMessage, Topic } from "./topics.ts";

/** The long poll of a topic that seldom has a record. Half of the time that a request may take. */
export const QUIET_TOPIC_WAIT_MS = 4000;

const CATCH_UP_TIMEOUT_MS = 2000;

/** One record of a topic. Its time tells it from one that a new log has at the same offset. */
export type Place = Pick<LoggedMessage, "offset" | "at">;

export interface FollowerOptions<Record, View> {
  log: Log;
  logger: Logger;
  /** Names it in the metric of halts. */
  consumer: string;
  topic: Topic;
  schema: z.ZodType<Record>;
  waitMs: number;
  /** Called again, with the old view, when Kafka holds a new log. */
  newView(old?: View): View;
  /** A view that was saved, to go on from in place of reading the whole topic. */
  resume?(): Promise<{ view: View; last: Place } | undefined>;
  /** The detail of the 503. */
  whenBehind: string;
}

/** Keeps a view of a topic of one partition in memory, and knows how old it is. */
export class TopicFollower<Record, View extends { apply(record: Record, offset: number): void }> {
  view: View;
  /** The last record that the view has had. */
  last: Place | undefined;

  private readonly reader: LogReader;
  private readonly progress = new EventEmitter();
  private readonly catchUps: Coalescer<void, void>;
  private position = 0;
  private clusterId: string | undefined;
  private isFollowing = false;
  /** The view holds everything that was logged before this moment. */
  private completeAtMs = -Infinity;

  constructor(private readonly options: FollowerOptions<Record, View>) {
    this.view = options.newView();
    this.reader = options.log.reader(options.topic, { waitMs: options.waitMs });
    this.catchUps = new Coalescer(async (callers) => {
      await this.reachEndInTime();
      return callers;
    });
  }

  /** Infinite until the topic has been read through. */
  get ageMs(): number {
    return performance.now() - this.completeAtMs;
  }

  /** Waits until the view holds all that was logged before the call, or fails with a 503. */
  catchUp(): Promise<void> {
    return this.catchUps.ask();
  }

  /** Reads the next records. Call it in a loop. */
  async follow(): Promise<void> {
    if (!this.isFollowing) {
      await this.checkLog();
      // The next fetch may wait long, and those who are catching up need not wait with it.
      this.isFollowing = true;
      this.progress.emit("read");
    }

    const askedAtMs = performance.now();
    const { messages, next, ends } = await this.fetch();

    for (const message of messages) this.apply(message);
    this.position = next.get(0) ?? this.position;
    if (this.position >= (ends.get(0) ?? Infinity)) this.markComplete(askedAtMs);
    this.progress.emit("read");
  }

  private async fetch(): Promise<Fetched> {
    try {
      return await this.reader.fetch(new Map([[0, this.position]]));
    } catch (error) {
      this.isFollowing = false;
      throw error;
    }
  }

  /** After an outage Kafka may hold a new log, in which the old position means nothing. */
  private async checkLog(): Promise<void> {
    const { log, topic, newView, resume } = this.options;
    const clusterId = await log.clusterId();
    const end = await this.endOffset();
    if (clusterId === this.clusterId && end >= this.position) return;

    const start = (await log.starts(topic)).get(0) ?? 0;
    const saved = await resume?.();
    this.view = saved?.view ?? newView(this.view);
    this.last = saved?.last;
    this.completeAtMs = -Infinity;
    this.position = saved ? saved.last.offset + 1 : start;
    this.clusterId = clusterId;
  }

  private apply({ offset, at, value }: LoggedMessage): void {
    const { consumer, topic, schema, logger } = this.options;
    const decoded = value && decodeRecord(schema, value);

    if (decoded?.status === "newer") {
      noteHalt({ consumer, topic }, "newer_record");
      throw new Error(`Record ${offset} of ${topic} is from a newer Laurel. Upgrade this service.`);
    }
    if (decoded?.status === "undecodable") {
      logger.error({ topic, offset, reason: decoded.reason }, "skipped an undecodable record");
    }
    if (decoded?.status === "ok") this.view.apply(decoded.record, offset);

    // So that a later record which halts the reading does not make this one come again.
    this.position = offset + 1;
    this.last = { offset, at };
  }

  private async reachEndInTime(): Promise<void> {
    const signal = AbortSignal.timeout(CATCH_UP_TIMEOUT_MS);
    const timedOut = once(signal, "abort").then(() => signal.throwIfAborted());

    try {
      await Promise.race([this.reachEnd(signal), timedOut]);
    } catch (error) {
      if (!signal.aborted) throw error;

      throw new Problem("unavailable", this.options.whenBehind);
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
    return (await this.options.log.ends(this.options.topic)).get(0) ?? 0;
  }

  private markComplete(atMs: number): void {
    this.completeAtMs = Math.max(this.completeAtMs, atMs);
  }
}
