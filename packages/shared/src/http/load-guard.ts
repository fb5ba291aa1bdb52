import { Counter } from "prom-client";
import { Problem } from "../contracts/index.ts";

const shed = new Counter({
  name: "laurel_http_shed_total",
  help: "Requests refused because too many of their kind were in hand.",
  labelNames: ["guard"],
});

/** Only the full bound can tell whether an overload is over, so it is tried again this often. */
const SHED_FOR_MS = 5000;

/** Counts a refusal, and gives its 503. */
export function tooMany(name: string): Problem {
  shed.inc({ guard: name });
  return new Problem("unavailable", `Too many ${name} are in hand. Try again shortly.`);
}

/** Bounds the work in hand, and refuses the rest at once instead of queueing it. */
export class LoadGuard {
  private load = 0;
  private sheddingUntilMs = 0;

  /**
   * `name` is a plural for people, such as "exports". A burst may fill `maxLoad`, but in a lasting
   * overload a long queue only delays every answer, so then the bound is `maxLoadShedding`.
   */
  constructor(
    private readonly name: string,
    private readonly maxLoad: number,
    private readonly maxLoadShedding: number = maxLoad,
  ) {
    shed.inc({ guard: name }, 0);
  }

  /** Takes a share or throws the 503. Each `enter` that returns needs one `leave`. */
  enter(weight: number = 1): void {
    if (this.load > 0 && !this.admits(weight)) throw tooMany(this.name);
    this.load += weight;
  }

  leave(weight: number = 1): void {
    this.load -= weight;
  }

  async run<Result>(work: () => Promise<Result>, weight: number = 1): Promise<Result> {
    this.enter(weight);
    try {
      return await work();
    } finally {
      this.leave(weight);
    }
  }

  private admits(weight: number): boolean {
    if (this.load + weight > this.maxLoad) {
      this.sheddingUntilMs = performance.now() + SHED_FOR_MS;
      return false;
    }
    // The newcomer's own weight is left out, or heavy work would never get a turn.
    return this.load < this.maxLoadShedding || performance.now() >= this.sheddingUntilMs;
  }
}
