import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@laurel/shared/http";
import { NotWholeError } from "@laurel/shared/rank-store";
import { StoreError } from "@laurel/shared/runtime";
import { LRUCache } from "lru-cache";
import type { Memory } from "../memory/memory.ts";
import { EMPTY_ROUND, type RoundReader } from "../read/reader.ts";
import type { Stores } from "../stores.ts";
import { requestRefill } from "./refill-request.ts";
import { loadView, withinGroup, type RoundView } from "./round-view.ts";

/** After this a view is loaded again in the background, and after the next, before it is used. */
const REFRESH_AFTER_MS = 400;
const EXPIRE_AFTER_MS = 800;
/** How long a read that has an older view to go on with waits for a slow MySQL. */
const MAX_WAIT_MS = 1500;

/** A round, or an alias, that someone is reading. */
export class FollowedRound {
  private last: RoundView | undefined;
  private loadedAt = -Infinity;
  private loading: Promise<RoundView> | undefined;

  constructor(
    private readonly stores: Stores,
    private readonly memory: Memory,
    private readonly boardId: string,
    private readonly name: string,
  ) {}

  /** A view under a second old. While MySQL is away, the last one, marked stale. */
  view(): RoundView | Promise<RoundView> {
    const { last } = this;
    const ageMs = performance.now() - this.loadedAt;
    if (!last) return this.recent();
    if (ageMs < REFRESH_AFTER_MS) return last;

    if (ageMs < EXPIRE_AFTER_MS || (last.stale && this.loading)) {
      if (!this.loading) this.reload().catch(() => {});
      return last;
    }
    return this.reloadOrLast(last);
  }

  /** What MySQL says now, by a load that begins after this call. */
  async current(): Promise<RoundView> {
    await this.loading?.catch(() => {});
    return this.reload();
  }

  /** Loads the view again, or joins a load that is under way. */
  reload(): Promise<RoundView> {
    this.loading ??= this.load().finally(() => (this.loading = undefined));
    return this.loading;
  }

  /** Reads the round, and tells an empty one from one that the ranking store has lost. */
  async read<T>(
    view: RoundView,
    ask: (reader: RoundReader, view: RoundView) => Promise<T>,
  ): Promise<[RoundView, T]> {
    const inMemory = await this.memory.readerOf(view);
    const chosen = inMemory ? withinGroup({ ...view, reader: inMemory }, view.group) : view;
    try {
      return [view, await ask(chosen.reader, chosen)];
    } catch (error) {
      if (!(error instanceof NotWholeError)) throw error;
    }

    const fresh = view.shards.length === 0 ? withinGroup(await this.reload(), view.group) : view;
    if (fresh.shards.length === 0 && !fresh.result) return [fresh, await ask(EMPTY_ROUND, fresh)];
    // Its first record came just now.
    if (fresh !== view) return this.read(fresh, ask);

    this.requestRefill(view);
    throw new Problem(
      "rebuilding",
      "The round is being refilled in the ranking store. Try again shortly.",
    );
  }

  requestRefill({ round }: RoundView): void {
    requestRefill(this.stores, round.key);
  }

  /** A load that is under way may have begun long ago, if MySQL or this process has stalled. */
  private async recent(): Promise<RoundView> {
    const askedAt = performance.now();
    const view = await this.reload();
    return askedAt - this.loadedAt < EXPIRE_AFTER_MS ? view : this.reload();
  }

  private async reloadOrLast(last: RoundView): Promise<RoundView> {
    const fresh = await Promise.race([
      this.recent(),
      sleep(MAX_WAIT_MS, undefined, { ref: false }),
    ]).catch((error: unknown) => {
      if (!(error instanceof StoreError)) throw error;
    });
    if (fresh) return fresh;

    if (this.last === last) this.last = { ...last, stale: true };
    return { ...last, stale: true };
  }

  private async load(): Promise<RoundView> {
    const startedAt = performance.now();
    try {
      this.last = await loadView(this.stores, this.boardId, this.name, this.last);
      this.loadedAt = startedAt;
      return this.last;
    } catch (error) {
      if (error instanceof Problem) this.last = undefined;
      throw error;
    }
  }
}

/** The rounds that are being read. Others cost nothing. */
export class FollowedRounds {
  private readonly rounds = new LRUCache<string, FollowedRound>({ max: 20_000 });

  constructor(
    private readonly stores: Stores,
    private readonly memory: Memory,
  ) {}

  get(boardId: string, name: string): FollowedRound {
    const key = `${boardId}/${name}`;
    let round = this.rounds.get(key);
    if (!round)
      this.rounds.set(key, (round = new FollowedRound(this.stores, this.memory, boardId, name)));
    return round;
  }
}
