// Three layers: this copy's memory, then Redis, then the round itself.
import { ENTRY_FIELDS, LEAGUE_FIELDS, type EntryField } from "@laurel/shared/contracts";
import { rankedEntry } from "@laurel/shared/ranking";
import { LRUCache } from "lru-cache";
import { Counter, Histogram } from "prom-client";
import { readDetails } from "../answer/details.ts";
import { costlyReads, weightOf } from "../answer/entries.ts";
import type { Fields } from "../answer/json.ts";
import type { Profiles } from "../read/profiles.ts";
import type { OpenRound } from "../rounds/open-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import type { Stores } from "../stores.ts";
import { freshnessOf, MAX_HELD_MS, nameOf, SHARED_MS, standsIn } from "./freshness.ts";
import { Snapshot, SNAPSHOT_ENTRIES, type TopPage } from "./snapshot.ts";

const MAX_BYTES = 96 * 2 ** 20;

const reads = new Counter({
  name: "laurel_snapshot_reads_total",
  help: "Reads of the top, by the layer that answered",
  labelNames: ["layer"],
});
const [fromMemory, fromShared, fromRound, fromLastGood] = ["memory", "redis", "round", "stale"].map(
  (layer) => {
    reads.inc({ layer }, 0);
    return reads.labels(layer);
  },
);

const ageSeconds = new Histogram({
  name: "laurel_snapshot_age_seconds",
  help: "How old a snapshot was when this copy took it up",
  buckets: [0.1, 0.5, 1, 1.5, 2, 10, 60],
});

export function countReadFromMemory({ view }: Snapshot): void {
  (view.stale ? fromLastGood : fromMemory)!.inc();
}

/** These cost further reads, so a snapshot has them only if they were named. */
const ON_REQUEST: EntryField[] = ["segments", "previous_rank", ...LEAGUE_FIELDS];

/** Tells apart the snapshots of one round: those of its segments, and those with more fields. */
function variantOf({ group }: RoundView, fields: Fields): string {
  const named = fields?.filter((field) => ON_REQUEST.includes(field)).join() ?? "";
  if (!group) return named && `:${named}`;

  return `:${named}:${Buffer.from(`${group.grouping}:${group.name}`).toString("base64url")}`;
}

interface Held {
  snapshot: Snapshot;
  checkedAt: number;
}

export class Snapshots {
  private readonly refreshing = new Map<string, { startedAt: number; done: Promise<Snapshot> }>();
  private readonly held = new LRUCache<string, Held>({
    maxSize: MAX_BYTES,
    // Allows for the entries themselves and for a few renderings.
    sizeCalculation: ({ snapshot: { top } }) =>
      Object.values(top.details)
        .flatMap((texts) => texts ?? [])
        .reduce((bytes, text) => bytes + 5 * text.length, 2000 + 1000 * top.entries.length),
  });

  constructor(
    private readonly stores: Stores,
    private readonly profiles: Profiles,
  ) {}

  /** At most 2 s old, or else marked stale. */
  get(round: OpenRound, fields: Fields): Snapshot | Promise<Snapshot> {
    const held = this.held.get(round.view.round.key + variantOf(round.view, fields));
    if (!held) return this.refresh(round, fields);

    const ageMs = performance.now() - held.checkedAt;
    const freshness = freshnessOf(held.snapshot.view, ageMs, round.view);
    if (freshness === "expired") return this.refresh(round, fields);

    if (freshness === "ageing") this.refresh(round, fields).catch(() => {});
    countReadFromMemory(held.snapshot);
    return held.snapshot;
  }

  /** Straight from the round, for a reader who must see their own write. */
  async build(
    { followed, view: opened }: OpenRound,
    fields: Fields,
    limit: number = SNAPSHOT_ENTRIES,
  ): Promise<Snapshot> {
    const asOf = Date.now();
    const held = ENTRY_FIELDS.filter(
      (name) => !ON_REQUEST.includes(name) || fields?.includes(name),
    );
    const [view, top] = await followed.read(opened, async (reader, view) => {
      const page = await reader.page({ offset: 0 }, limit);
      const details = await readDetails(view, page, { fields: held }, this.profiles);
      return { ...page, details, asOf };
    });

    fromRound!.inc();
    return new Snapshot(view, top);
  }

  private refresh(round: OpenRound, fields: Fields): Promise<Snapshot> {
    const name = nameOf(round.view) + variantOf(round.view, fields);
    const now = performance.now();
    const running = this.refreshing.get(name);

    if (running) {
      // One that has stalled brings what was true when it began.
      const isRecent = now - running.startedAt <= MAX_HELD_MS;
      return isRecent ? running.done : running.done.then(() => this.get(round, fields));
    }

    const done = this.fetchOrKeep(round, fields).finally(() => this.refreshing.delete(name));
    this.refreshing.set(name, { startedAt: now, done });
    return done;
  }

  private async fetchOrKeep(round: OpenRound, fields: Fields): Promise<Snapshot> {
    const { key } = round.view.round;
    const name = key + variantOf(round.view, fields);
    let checkedAt = performance.now();

    const last = this.held.get(name)?.snapshot;
    const snapshot = await this.fetch(round, fields, last).catch((error: unknown) => {
      if (!last || !standsIn(last, error, Date.now())) throw error;

      checkedAt = performance.now();
      fromLastGood!.inc();
      return last.markedStale();
    });

    ageSeconds.observe((Date.now() - snapshot.top.asOf) / 1000);
    // An alias may have moved to another round meanwhile.
    if (snapshot.view.round.key === key) this.held.set(name, { snapshot, checkedAt });
    return snapshot;
  }

  private async fetch(round: OpenRound, fields: Fields, last?: Snapshot): Promise<Snapshot> {
    const { ranks } = this.stores;
    const keyOf = (view: RoundView): string =>
      `${ranks.prefix}:top:2:${nameOf(view)}${variantOf(view, fields)}`;

    // A settled round can be read without Redis, and a live one fails below.
    const shared = await ranks.use((redis) => redis.get(keyOf(round.view))).catch(() => null);
    if (shared !== null) {
      fromShared!.inc();
      // It is checked twice in its life, and with hundreds of segments rendering it again adds up.
      const isHeld = last && isSharedAs(last, round.view, shared);
      return isHeld ? last : new Snapshot(round.view, JSON.parse(shared) as TopPage);
    }

    // Callers can name any number of segments, and must not starve the whole board's top that way.
    const build = (): Promise<Snapshot> => this.build(round, fields);
    const snapshot = await (round.view.group
      ? costlyReads.run(build, weightOf(SNAPSHOT_ENTRIES))
      : build());
    const lifeMs = SHARED_MS - (Date.now() - snapshot.top.asOf);
    if (lifeMs > 0)
      ranks
        .use((redis) => redis.set(keyOf(snapshot.view), shareable(snapshot.top), "PX", lifeMs))
        .catch(() => {});
    return snapshot;
  }
}

/** A settled round's entries come with all their attributes, which no snapshot shows. */
function shareable(top: TopPage): string {
  const entries = top.entries.map((entry) => rankedEntry(entry, entry));
  return JSON.stringify({ asOf: top.asOf, total: top.total, entries, details: top.details });
}

function isSharedAs({ view, top }: Snapshot, now: RoundView, shared: string): boolean {
  const isSameState = nameOf(view) === nameOf(now) && view.stale === now.stale;
  return isSameState && shared.startsWith(`{"asOf":${top.asOf},`);
}
