import { Gauge } from "prom-client";
import type { Log, Positions } from "../log/index.ts";
import { readPositions, type Subscription } from "./checkpoints.ts";
import type { Sql } from "./ledger.ts";

const lagRecords = new Gauge({
  name: "laurel_lag_records",
  help: "Records of the scores topic that a consumer has not stored yet",
  labelNames: ["consumer", "partition"],
});

const lagSeconds = new Gauge({
  name: "laurel_lag_seconds",
  help: "About how long the oldest of those records has waited",
  labelNames: ["consumer", "partition"],
});

const MAX_SAMPLES = 2000;

/** Publishes how far a consumer is behind the log: as metrics, and as a consumer group's offsets. */
export class LagMonitor {
  /** The log's ends at past moments. A sample is dropped once the consumer has passed it. */
  private samples: { at: number; ends: Positions }[] = [];
  private reported = "";

  constructor(
    private readonly stores: { log: Log; ledger: Sql },
    private readonly subscription: Subscription,
  ) {}

  async measure(): Promise<void> {
    const { log, ledger } = this.stores;
    const { consumer, topic } = this.subscription;
    const ends = await log.ends(topic);
    const positions = await readPositions(ledger, this.subscription);
    const now = performance.now();

    const isUnread = (sample: Positions, partition: number): boolean =>
      (sample.get(partition) ?? 0) > (positions.get(partition) ?? 0);
    if (this.samples.length < MAX_SAMPLES) this.samples.push({ at: now, ends });
    this.samples = this.samples.filter((sample) =>
      [...ends.keys()].some((p) => isUnread(sample.ends, p)),
    );

    for (const [partition, end] of ends) {
      const oldest = this.samples.find((sample) => isUnread(sample.ends, partition));
      lagRecords.set({ consumer, partition }, Math.max(end - (positions.get(partition) ?? 0), 0));
      lagSeconds.set({ consumer, partition }, (now - (oldest?.at ?? now)) / 1000);
    }
    await this.report(positions);
  }

  private async report(positions: Positions): Promise<void> {
    const summary = [...positions].join(" ");
    if (summary === this.reported) return;

    const { consumer, topic } = this.subscription;
    await this.stores.log.reportPositions(consumer, topic, positions);
    this.reported = summary;
  }
}
