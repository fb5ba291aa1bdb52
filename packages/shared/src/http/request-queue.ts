// Node accepts one connection in each turn of its loop (libuv pull request 3696). If a turn answered
// every request that had come, new clients would wait in the kernel for seconds, where nothing can
// refuse them. So requests wait here instead, and each turn takes only a few.

const PER_TURN = 64;
/** More than the one request that a new connection brings, so that a line gets shorter. */
const PER_ACCEPTING_TURN = 2;
/** A costly read gives way to new connections for this long. */
const GIVE_WAY_MS = 2000;
/** Only requests that are pipelined can make a line longer than the connections are many. */
const LONGEST_LINE = 20_000;

/** With more costly reads than this waiting, only a few are served, and the rest refused. */
export const OVERLOAD = { waiting: 1500, servedPerSecond: 400 };

interface Waiting {
  sinceMs: number;
  take(): void;
}

/** Decides when each request is taken up, and in an overload which costly reads are refused. */
export class RequestQueue {
  /** Apart, so that writes and the top never wait behind costly reads. */
  private readonly lines: Record<"costly" | "others", Waiting[]> = { costly: [], others: [] };
  private isScheduled = false;
  private hasAccepted = false;
  private servedAtMs = -Infinity;

  noteConnection(): void {
    this.hasAccepted = true;
  }

  add(serve: () => void): void {
    this.wait("others", serve);
  }

  addCostly(serve: () => void, refuse: () => void): void {
    this.wait("costly", () => (this.mayServe() ? serve() : refuse()));
  }

  private mayServe(): boolean {
    if (this.lines.costly.length < OVERLOAD.waiting) return true;
    if (performance.now() - this.servedAtMs < 1000 / OVERLOAD.servedPerSecond) return false;

    this.servedAtMs = performance.now();
    return true;
  }

  private wait(line: "costly" | "others", take: () => void): void {
    this.lines[line].push({ sinceMs: performance.now(), take });
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled) return;

    this.isScheduled = true;
    setImmediate(() => this.takeTurn());
  }

  /** After a connection more may be waiting, so such a turn is as short as it can be. */
  private takeTurn(): void {
    const { hasAccepted } = this;
    const { costly, others } = this.lines;
    this.hasAccepted = this.isScheduled = false;

    const count = hasAccepted ? PER_ACCEPTING_TURN : PER_TURN;
    const givesWay =
      hasAccepted && costly[0] && performance.now() - costly[0].sinceMs < GIVE_WAY_MS;
    takeFrom(others, count);
    takeFrom(costly, givesWay ? 0 : count);
    if (others.length + costly.length > 0) this.schedule();
  }
}

function takeFrom(line: Waiting[], count: number): void {
  const atLeast = Math.max(count, line.length - LONGEST_LINE);
  // One at a time, since whether a read is refused goes by how many are left.
  for (let taken = 0; taken < atLeast; taken++) line.shift()?.take();
}
