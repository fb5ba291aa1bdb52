// Whether the checkpoints in MySQL point into the log that Kafka holds.
import { readAllCheckpoints, type Ledger, type StoredCheckpoint } from "../ledger/index.ts";
import type { Log, Topic } from "../log/index.ts";
import { groupBy } from "../runtime/index.ts";

export interface LogStores {
  ledger: Ledger;
  log: Log;
}

export interface BrokenCheckpoint extends StoredCheckpoint {
  /** `lost`: Kafka lacks what MySQL has read. `expired`: it lacks what MySQL needs next. */
  fault: "lost" | "expired";
}

/** `missing` names the topics that Kafka does not have at all. */
export async function findBrokenCheckpoints(
  { ledger, log }: LogStores,
  missing: Topic[],
): Promise<BrokenCheckpoint[]> {
  const checkpoints = await readAllCheckpoints(ledger);
  const clusterId = await log.clusterId();
  const broken: BrokenCheckpoint[] = [];

  for (const [topic, group] of groupBy(checkpoints, ({ topic }) => topic)) {
    const [starts, ends] = missing.includes(topic)
      ? []
      : [await log.starts(topic), await log.ends(topic)];

    for (const checkpoint of group) {
      const { partition, nextOffset } = checkpoint;
      if (checkpoint.clusterId !== clusterId || nextOffset > (ends?.get(partition) ?? 0)) {
        broken.push({ ...checkpoint, fault: "lost" });
      } else if (nextOffset < (starts?.get(partition) ?? 0)) {
        broken.push({ ...checkpoint, fault: "expired" });
      }
    }
  }
  return broken;
}
