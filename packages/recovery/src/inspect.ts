import type { Check, Finding, Scope } from "@laurel/shared/repair";
import { pause, StoreError } from "@laurel/shared/runtime";

export interface InspectOptions {
  /** Put right what can be, and then look again. */
  mend: boolean;
  /** How long owed work may stand still before it counts as a fault. */
  waitMs: number;
  signal: AbortSignal;
  advance(check: Check, count: number): void;
  waiting(finding: Finding): void;
  /** Called with each finding that is final, and each that has just been mended. */
  report(finding: Finding, isMended: boolean): void;
}

/** A round that is mended, or found changed, this many times is given up on. */
const MAX_TRIES = 5;
const MIN_REST_MS = 300;

/** Runs checks in order. Each is repeated for the rounds that were mended, behind or moving. */
export async function inspect(
  checks: Check[],
  scope: Scope,
  options: InspectOptions,
): Promise<void> {
  const without = new Set<string>();
  let { waitMs } = options;

  for (const check of checks) {
    const findings = await new Inspection(check, { ...options, waitMs }).run({ ...scope, without });
    for (const finding of findings) {
      options.report(finding, false);
      if (check.isTrusted && finding.round && isFault(finding)) without.add(finding.round.key);
      // What stood still for one check would only be waited for again by the next.
      if (finding.state === "behind") waitMs = 0;
    }
    if (findings.some(({ isFatal }) => isFatal)) return;
  }
}

export function isFault({ state }: Finding): boolean {
  return state === "differs" || state === "behind";
}

/** The round key, or "" for a finding that is about no round. */
const subjectOf = (finding: Finding): string => finding.round?.key ?? "";

class Inspection {
  /** By subject, what the latest look found. */
  private readonly found = new Map<string, Finding[]>();
  private readonly tries = new Map<string, number>();
  private readonly nudged = new Set<string>();
  private open = new Set<string>();

  constructor(
    private readonly check: Check,
    private readonly options: InspectOptions,
  ) {}

  async run(scope: Scope): Promise<Finding[]> {
    const { waitMs, signal } = this.options;
    let [summary, changedAt] = ["", 0];

    for (let next = scope; ;) {
      const startedAt = performance.now();
      const hasTried = await this.look(next);
      if (this.open.size === 0) break;

      const now = performance.now();
      const latest = JSON.stringify([...this.open].map((subject) => this.found.get(subject)));
      if (hasTried || latest !== summary) [summary, changedAt] = [latest, now];
      if (!hasTried && now - changedAt >= waitMs) break;

      await pause(Math.min(Math.max(now - startedAt, MIN_REST_MS), 5000), signal);
      next = this.open.has("") ? scope : { ...scope, only: [...this.open] };
    }
    return [...this.found.values()].flat();
  }

  /** Says whether anything was mended or seen moving, which earns another look at once. */
  private async look(scope: Scope): Promise<boolean> {
    const before = new Map(this.found);
    for (const subject of scope.only ?? before.keys()) this.found.delete(subject);
    this.open = new Set();
    const tried = new Set<string>();

    for await (const finding of this.findings(scope)) {
      const subject = subjectOf(finding);
      const { mend, ...kept } = finding;
      const outcome = await this.handle(finding, before.get(subject) ?? []);

      if (outcome === "overtaken") kept.state = "moving";
      if (outcome === "tried") tried.add(subject);
      if (outcome === "tried" || outcome === "waiting") this.open.add(subject);
      this.found.set(subject, [...(this.found.get(subject) ?? []), kept]);
    }

    for (const subject of tried) this.tries.set(subject, (this.tries.get(subject) ?? 0) + 1);
    return tried.size > 0;
  }

  private async handle(
    finding: Finding,
    earlier: Finding[],
  ): Promise<"tried" | "waiting" | "overtaken" | "final"> {
    const subject = subjectOf(finding);
    const mayTry = (this.tries.get(subject) ?? 0) < MAX_TRIES;
    const mend = this.options.mend ? finding.mend : undefined;

    if (finding.state === "moving") return mayTry ? "tried" : "final";
    if (finding.state === "differs" && mend && mayTry) {
      await mend();
      this.options.report(finding, true);
      return "tried";
    }
    if (finding.state !== "behind") return "final";

    if (mend && !this.nudged.has(subject)) await mend();
    this.nudged.add(subject);
    this.options.waiting(finding);

    // One piece of work after another is a busy round, not a stuck one.
    const isNew = earlier.length > 0 && !earlier.some(({ what }) => what === finding.what);
    if (!finding.round || !isNew) return "waiting";
    return mayTry ? "tried" : "overtaken";
  }

  /** A store that does not answer is waited for like any other owed work. */
  private async *findings(scope: Scope): AsyncGenerator<Finding> {
    const { check, options } = this;
    try {
      yield* check.run(scope, (count) => {
        options.signal.throwIfAborted();
        options.advance(check, count);
      });
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;

      const what = `could not compare ${check.name}: ${error.message}`;
      const isFatal = error.store === "MySQL" || error.store === "Kafka";
      yield { state: "behind", store: error.store, what, cure: `restore ${error.store}`, isFatal };
    }
  }
}
