import type { Change, Feed, Link } from "@laurel/shared/rank-store";
import { Coalescer, pause, pollUntil } from "@laurel/shared/runtime";
import { Dropped } from "./copies.ts";

/** A read that comes this soon after the feed was asked does not ask again. */
const CURRENT_FOR_MS = 10;
const CHECK_WHILE_LOADING_MS = 250;
/** For a batch that found the feed unwanted to land. If it takes longer, that is a gap. */
const BATCH_UNDER_WAY_MS = 250;
const IN_STEP_WITHIN_MS = 2000;
const MAX_LINKS_BEHIND = 200;

export interface Progress {
  /** For each part. Every change up to there has been fed, if the feed was wanted. */
  offsets: number[];
  /** Changes when a repair has changed something that no feed tells of. */
  edition: string;
}

export interface Page<C extends Change> {
  /** How far MySQL had got with the part, just before the page was read. */
  offset: number;
  changes: C[];
}

/** What a follower keeps a copy of. */
export interface Original<C extends Change> {
  feed: Feed<C>;
  progress(): Promise<Progress>;
  /** From MySQL, the next players of a part by id. */
  readPage(part: number, after: string): Promise<Page<C>>;
  apply(change: C): void;
}

/** Loads a copy from MySQL, and keeps it current from a feed. */
export class Follower<C extends Change> {
  private readonly catchUps = new Coalescer(async (callers: null[]) => {
    await this.catchUp();
    return callers;
  });
  private seen: Progress = { offsets: [], edition: "" };
  private currentAt = -Infinity;
  private checkedAt = -Infinity;

  /** For each part, how far the copy has got. */
  offsets: number[] = [];

  constructor(private readonly original: Original<C>) {}

  /**
   * No page is older than the links applied so far, and none is applied while a page is read. So
   * once the links have passed every page, each player is as the last link left them.
   */
  async *load(signal: AbortSignal): AsyncGenerator<void> {
    await this.original.feed.want();
    await pause(BATCH_UNDER_WAY_MS, signal);
    this.seen = await this.original.progress();
    this.offsets = [...this.seen.offsets];

    const ends: number[] = [];
    for (const part of this.offsets.keys()) ends.push(yield* this.loadPart(part));

    const hasPassedPages = async (): Promise<boolean> => {
      await this.check();
      return this.hasReached(ends);
    };
    await inStep(hasPassedPages, "the feed is behind MySQL");
  }

  /** Undefined if the copy is current already. */
  update(isUrgent: boolean = false): Promise<unknown> | undefined {
    const isCurrent = !isUrgent && performance.now() - this.currentAt < CURRENT_FOR_MS;
    return isCurrent ? undefined : this.catchUps.ask(null);
  }

  hasReached(offsets: number[]): boolean {
    return offsets.every((offset, part) => this.offsets[part]! >= offset);
  }

  /** A missing link looks like no news, so this compares the copy with the stores' own progress. */
  async check(): Promise<void> {
    const { original, seen } = this;
    this.checkedAt = performance.now();
    const [progress] = await Promise.all([original.progress(), original.feed.want()]);

    const wentBack = progress.offsets.some((offset, part) => offset < seen.offsets[part]!);
    if (wentBack || progress.edition !== seen.edition) {
      throw new Dropped("gap", "a store was restored or repaired");
    }
    this.seen = progress;

    await this.update(true);
    if (!this.hasReached(progress.offsets)) throw new Dropped("gap", "a link is missing");
  }

  /** Gives an offset that no page is newer than. */
  private async *loadPart(part: number): AsyncGenerator<void, number> {
    for (let after = ""; ;) {
      const { offset, changes } = await this.readPage(part, after);
      if (changes.length === 0) return offset;

      for (const change of changes) this.original.apply(change);
      after = changes.at(-1)![0];
      if (performance.now() - this.checkedAt > CHECK_WHILE_LOADING_MS) await this.check();
      yield;
    }
  }

  private async readPage(part: number, after: string): Promise<Page<C>> {
    let page!: Page<C>;
    const isRecent = async (): Promise<boolean> =>
      (page = await this.original.readPage(part, after)).offset >= this.offsets[part]!;

    await inStep(isRecent, "MySQL is behind the feed");
    return page;
  }

  private async catchUp(): Promise<void> {
    for (let steps = 0; steps < MAX_LINKS_BEHIND; steps++) {
      const [askedAt, from] = [performance.now(), [...this.offsets]];
      const links = await this.original.feed.linksFrom(from);
      if (links.every((link) => link === null)) {
        this.currentAt = Math.max(this.currentAt, askedAt);
        return;
      }

      for (const [part, link] of links.entries()) {
        // Another call may have applied it meanwhile.
        if (link !== null && this.offsets[part] === from[part]) this.applyLink(part, link);
      }
    }
    throw new Dropped("gap", "it cannot keep up with the feed");
  }

  private applyLink(part: number, json: string): void {
    const { to, changes } = JSON.parse(json) as Link<C>;
    for (const change of changes) this.original.apply(change);
    this.offsets[part] = to;
  }
}

async function inStep(isInStep: () => Promise<boolean>, otherwise: string): Promise<void> {
  if (await pollUntil(isInStep, { withinMs: IN_STEP_WITHIN_MS })) return;
  throw new Dropped("failure", otherwise);
}
