import { pause, type Logger } from "@laurel/shared/runtime";
import { Counter, Gauge } from "prom-client";

const WARM_WITHIN_MS = 2000;
const CHECK_EVERY_MS = 250;
/** A copy is dropped after this long at under a quarter of the reads that made it. */
const COLD_AFTER_MS = 30_000;

/** Why a copy was dropped, and how long it is until another may be loaded in its place. */
const REST_MS = { cold: 0, outdated: 0, gap: 2000, failure: 10_000, unfit: 600_000 };
type Reason = keyof typeof REST_MS;

const heldBytes = new Gauge({
  name: "laurel_hot_bytes",
  help: "Memory that the hot rounds and the profiles take, once they are loaded",
  labelNames: ["kind"],
});
const hits = new Counter({
  name: "laurel_hot_reads_total",
  help: "Reads that found their round, or the profiles, in memory",
  labelNames: ["kind"],
});
const drops = new Counter({
  name: "laurel_hot_drops_total",
  help: "Hot rounds and profiles that were dropped from memory",
  labelNames: ["reason"],
});

export class Dropped extends Error {
  constructor(
    readonly reason: Reason,
    detail: string,
  ) {
    super(detail);
  }
}

/** Something that the stores hold, in this process's memory. */
export interface Copy {
  /** Profiles save less than rounds, so they give way first. */
  readonly kind: "live" | "settled" | "profiles";
  readonly bytes: number;
  /** Yields after each page. */
  load(signal: AbortSignal): AsyncIterable<void>;
  /** Throws if it can no longer be trusted. */
  check?(): Promise<void>;
}

interface Held {
  edition: string;
  /** Undefined while it rests. */
  copy: Copy | undefined;
  isLoaded: boolean;
  isOutdated: boolean;
  /** The copy's size when it was last measured. */
  bytes: number;
  reads: number;
  countedSince: number;
}

export interface CopyLimits {
  maxBytes: number;
  /** What is read this often is copied. */
  readsPerSecond: number;
}

/** Keeps copies of what is read most, within a budget. */
export class Copies {
  private readonly held = new Map<string, Held>();
  private readonly recentReads = new Map<string, number>();
  private readonly stopping = new AbortController();
  private countedUntil = 0;
  /** Over the budget, the profiles or else the newest round. */
  private firstToGo: Copy | undefined;

  constructor(
    private readonly limits: CopyLimits,
    private readonly logger: Logger,
  ) {}

  /**
   * Counts a read, and gives the copy if it is loaded. One of another edition is dropped. The same
   * name and edition must always `make` the same kind of copy.
   */
  find<C extends Copy>(name: string, edition: string, make: () => C): C | undefined {
    const held = this.held.get(name);
    if (!held) {
      if (this.isHot(name)) void this.hold(name, edition, make());
      return undefined;
    }

    held.reads += 1;
    held.isOutdated ||= held.edition !== edition;
    if (!held.copy || !held.isLoaded || held.isOutdated) return undefined;

    hits.inc({ kind: held.copy.kind });
    return held.copy as C;
  }

  stop(): void {
    this.stopping.abort();
  }

  private isHot(name: string): boolean {
    const { maxBytes, readsPerSecond } = this.limits;
    if (performance.now() > this.countedUntil) {
      this.recentReads.clear();
      this.countedUntil = performance.now() + WARM_WITHIN_MS;
    }

    const reads = (this.recentReads.get(name) ?? 0) + 1;
    this.recentReads.set(name, reads);
    return maxBytes > 0 && reads >= (readsPerSecond * WARM_WITHIN_MS) / 1000;
  }

  private async hold(name: string, edition: string, copy: Copy): Promise<void> {
    const held: Held = {
      edition,
      copy,
      isLoaded: false,
      isOutdated: false,
      bytes: 0,
      reads: 0,
      countedSince: performance.now(),
    };
    this.held.set(name, held);

    const error = await this.loadAndCheck(held, copy).catch((error: unknown) => error);
    const reason = error instanceof Dropped ? error.reason : "failure";
    held.copy = undefined;
    this.measure();
    drops.inc({ reason });
    this.logger.info({ name, reason, detail: String(error) }, "dropped a copy from memory");

    // Not awaited here, where the copy is still in reach and could not be collected.
    setTimeout(() => this.held.delete(name), REST_MS[reason]).unref();
  }

  /** Ends only by throwing. */
  private async loadAndCheck(held: Held, copy: Copy): Promise<never> {
    const { signal } = this.stopping;
    const pages = copy.load(signal)[Symbol.asyncIterator]();
    while (!(await pages.next()).done) this.checkWanted(held);
    held.isLoaded = true;
    this.measure();

    for (;;) {
      await pause(CHECK_EVERY_MS, signal);
      this.checkWanted(held);
      await copy.check?.();
    }
  }

  private checkWanted(held: Held): void {
    if (this.stopping.signal.aborted) throw new Dropped("cold", "the service is stopping");
    if (held.isOutdated) throw new Dropped("outdated", "it has settled, or been changed since");
    if (held.bytes !== held.copy!.bytes) this.measure();
    if (held.copy === this.firstToGo) throw new Dropped("unfit", "LAUREL_HOT_MB is used up");

    const now = performance.now();
    if (now - held.countedSince < COLD_AFTER_MS) return;

    const perSecond = (1000 * held.reads) / (now - held.countedSince);
    if (perSecond < this.limits.readsPerSecond / 4) throw new Dropped("cold", "it is seldom read");
    [held.reads, held.countedSince] = [0, now];
  }

  private measure(): void {
    const copies: Copy[] = [];
    heldBytes.reset();

    for (const held of this.held.values()) {
      if (!held.copy) continue;

      copies.push(held.copy);
      held.bytes = held.copy.bytes;
      if (held.isLoaded) heldBytes.inc({ kind: held.copy.kind }, held.bytes);
    }

    const fits = copies.reduce((sum, { bytes }) => sum + bytes, 0) <= this.limits.maxBytes;
    this.firstToGo = fits
      ? undefined
      : (copies.find(({ kind }) => kind === "profiles") ?? copies.at(-1));
  }
}
