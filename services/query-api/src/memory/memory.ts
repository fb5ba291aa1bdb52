import { readVariables, type Environment } from "@laurel/shared/config";
import { z } from "zod";
import type { RoundReader } from "../read/reader.ts";
import { isInRanks } from "../rounds/offsets.ts";
import type { RoundView } from "../rounds/round-view.ts";
import type { Stores } from "../stores.ts";
import { Copies, type CopyLimits } from "./copies.ts";
import { ProfilesCopy } from "./profiles-copy.ts";
import { LiveCopy, SettledCopy } from "./round-copies.ts";

export function memorySettings(env: Environment): CopyLimits {
  const settings = readVariables(env, {
    LAUREL_HOT_MB: z.coerce.number().min(0).max(16_000).default(384),
    LAUREL_HOT_READS_PER_SECOND: z.coerce.number().positive().default(50),
  });
  return {
    maxBytes: settings.LAUREL_HOT_MB * 2 ** 20,
    readsPerSecond: settings.LAUREL_HOT_READS_PER_SECOND,
  };
}

/** The hot rounds and the profiles. Where it gives nothing, the stores are read instead. */
export class Memory {
  private readonly copies: Copies;

  constructor(
    private readonly stores: Stores,
    limits: CopyLimits,
  ) {
    this.copies = new Copies(limits, stores.logger);
  }

  /** Of the whole round. */
  async readerOf(view: RoundView): Promise<RoundReader | undefined> {
    return view.result ? this.settledReader(view) : this.liveReader(view);
  }

  async profiles(): Promise<ProfilesCopy | undefined> {
    const copy = this.copies.find("profiles", "", () => new ProfilesCopy(this.stores));
    try {
      await copy?.follower.update();
      return copy;
    } catch {
      return undefined;
    }
  }

  stop(): void {
    this.copies.stop();
  }

  private settledReader(view: RoundView): RoundReader | undefined {
    const { round, result, settled, settledEdition, stale } = view;
    // Only MySQL tells of an erasure, and an archived round's reaches ClickHouse later.
    if (stale || result!.archived) return undefined;

    const make = (): SettledCopy => new SettledCopy(round, settled!.table, result!.total);
    return this.copies.find(round.key, settledEdition, make)?.reader;
  }

  private async liveReader(view: RoundView): Promise<RoundReader | undefined> {
    const { round, shards, live, receipt } = view;
    if (shards.length === 0) return undefined;

    const copy = this.copies.find(round.key, "live", () => new LiveCopy(this.stores, round));
    if (!copy) return undefined;

    const { follower } = copy;
    try {
      await follower.update(receipt !== undefined);
    } catch {
      return undefined;
    }
    const showsWrite = !receipt || isInRanks(receipt, follower.offsets, shards);
    return showsWrite && follower.hasReached(live.shards.minOffsets) ? copy.reader : undefined;
  }
}
