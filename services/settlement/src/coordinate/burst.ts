const BURST_TASKS = 8;
/** After this it is the usual load, and upkeep must have its share. */
const LONGEST_BURST_MS = 30_000;

/** Tells when many rounds are waiting to settle, as after an outage, so that upkeep can stand back. */
export class Burst {
  private sinceMs = -Infinity;
  private wasBusy = false;

  note(dueTasks: number): void {
    const isBusy = dueTasks >= BURST_TASKS;
    if (isBusy && !this.wasBusy) this.sinceMs = performance.now();
    this.wasBusy = isBusy;
  }

  get isOn(): boolean {
    return this.wasBusy && performance.now() - this.sinceMs < LONGEST_BURST_MS;
  }
}
