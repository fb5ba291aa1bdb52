/** Runs a few pieces of work at once. Those that wait take turns by owner, so no owner holds up another. */
export class FairQueue {
  /** The owner whose turn is next comes first. */
  private readonly waiting = new Map<string, (() => void)[]>();
  private running = 0;

  constructor(private readonly atOnce: number) {}

  async run<Result>(owner: string, work: () => Promise<Result>): Promise<Result> {
    if (this.running < this.atOnce) this.running += 1;
    else await this.turnOf(owner);

    try {
      return await work();
    } finally {
      this.passOn();
    }
  }

  private turnOf(owner: string): Promise<void> {
    if (!this.waiting.has(owner)) this.waiting.set(owner, []);
    return new Promise((start) => this.waiting.get(owner)!.push(start));
  }

  private passOn(): void {
    const [next] = this.waiting;
    if (!next) return void (this.running -= 1);

    const [owner, starts] = next;
    starts.shift()!();
    this.waiting.delete(owner);
    if (starts.length > 0) this.waiting.set(owner, starts);
  }
}
