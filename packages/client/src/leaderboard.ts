import { listAt, paged, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { subscribe, type LiveEvent } from "./subscription.ts";
import { route, type Abortable, type Call, type Transport } from "./transport.ts";
import type {
  CohortPage,
  DivisionList,
  Entry,
  MemberList,
  Page,
  PageHeader,
  PlayerEntry,
  PlayerPage,
  RewardList,
  SegmentList,
} from "./types/leaderboards.ts";
import type { Preview, PreviewPlan } from "./types/moderation.ts";
import type { Filters, Schemas } from "./types/schemas.ts";
import type { UserId } from "./types/scores.ts";

export interface ReadOptions extends Abortable {
  /** Waits until the writes with these receipts show. */
  after?: string | string[];
}

export interface SegmentOptions extends ReadOptions {
  /** Such as `country:BR`. Reads the round as if it held only that segment's players. */
  segment?: string;
}

type Field = keyof Entry;

export interface PageOptions<Kept extends Field> extends SegmentOptions {
  /** Trims entries to these fields. `segments` and `previous_rank` come only when named. */
  fields?: Kept[];
}

export interface EntriesOptions<Kept extends Field>
  extends
    PageOptions<Kept>,
    ListOptions,
    Omit<Filters<"listEntriesQuery">, "after" | "fields" | "segment"> {}

export interface ExportOptions extends SegmentOptions {
  format?: Schemas["exportEntriesQuery"]["format"];
  /** The columns. `attributes` is there only when it is named. */
  fields?: Field[];
}

type PageOf<Kept extends Field> = Page<Pick<Entry, Kept>>;

/** One round of one board, whether live, settled or archived. */
export class Leaderboard extends Resource {
  readonly #path: string;
  readonly #followsCurrent: boolean;

  constructor(transport: Transport, boardId: string, roundId: string) {
    super(transport);
    this.#path = route`/v1/leaderboards/${boardId}/${roundId}`;
    this.#followsCurrent = roundId === "current";
  }

  /** Up to 100 leaders, from a snapshot at most 2 s old. */
  top<Kept extends Field = Field>(
    options: PageOptions<Kept> & { limit?: number } = {},
  ): Promise<PageOf<Kept>> {
    return this.#read("/top", options);
  }

  entries<Kept extends Field = Field>(options: EntriesOptions<Kept> = {}): Paged<PageOf<Kept>> {
    const { limit, fields, segment, signal } = options;
    return paged(this.#read<PageOf<Kept>>("/entries", options), (cursor) =>
      this.#read("/entries", { limit, fields, segment, signal, cursor } as ReadOptions),
    );
  }

  /** The player's exact rank. `entry` is null if they have no score. */
  user(userId: UserId, options?: SegmentOptions): Promise<PlayerPage>;
  user<Kept extends keyof PlayerEntry>(
    userId: UserId,
    options: SegmentOptions & { fields: Kept[] },
  ): Promise<PageHeader & { entry: Pick<PlayerEntry, Kept> | null }>;
  user(userId: UserId, options: SegmentOptions = {}): Promise<PlayerPage> {
    return this.#read(route`/users/${userId}`, options);
  }

  /** The player with `radius` neighbours on each side. */
  around<Kept extends Field = Field>(
    userId: UserId,
    options: PageOptions<Kept> & { radius?: number } = {},
  ): Promise<PageOf<Kept>> {
    return this.#read(route`/users/${userId}/around`, options);
  }

  /** Up to 1,000 players, such as friends, with their ranks on the whole board or in a segment. */
  lookup<Kept extends Field = Field>(
    userIds: UserId[],
    options: PageOptions<Kept> = {},
  ): Promise<PageOf<Kept>> {
    return this.#read("/lookup", options, { method: "POST", body: { user_ids: userIds } });
  }

  /** On a board of teams: the members of a team such as `clan:red`, best first. */
  members(team: string, options: ListOptions & SegmentOptions = {}): Paged<MemberList> {
    const { limit, segment, signal } = options;
    const path = route`/users/${team}/members`;
    return paged(this.#read<MemberList>(path, options), (cursor) =>
      this.#read(path, { limit, segment, signal, cursor } as ReadOptions),
    );
  }

  /** The values of one of the round's segments and their sizes, largest first. */
  segments(attribute: string, options: ListOptions & ReadOptions = {}): Paged<SegmentList> {
    const read = (more: object): Promise<SegmentList> =>
      this.#read("/segments", { ...options, attribute, ...more } as ReadOptions);
    return paged(read({}), (cursor) => read({ cursor, after: undefined }));
  }

  /** In a league: the player's whole cohort, each with their `outcome` as things stand. */
  cohort<Kept extends Field = Field>(
    userId: UserId,
    options: Omit<PageOptions<Kept>, "segment"> = {},
  ): Promise<CohortPage<Pick<Entry, Kept>>> {
    return this.#read(route`/users/${userId}/cohort`, options);
  }

  /** In a league: how many players and cohorts each division has. */
  divisions({ signal }: Abortable = {}): Promise<DivisionList> {
    return this.#read("/divisions", { signal });
  }

  /** Who holds which tier in a settled round. */
  rewards(
    options: ListOptions & { preview?: boolean; only?: "withdrawn" } = {},
  ): Paged<RewardList> {
    return listAt(this.transport, `${this.#path}/rewards`, options);
  }

  /** What a correction, or other tiers, would do to the round. It changes nothing. */
  preview(
    { scores, remove, hide, restore, rewards }: PreviewPlan,
    options: ReadOptions = {},
  ): Promise<Preview> {
    const body = { scores, remove, hide, restore, rewards };
    return this.#read("/preview", options, { method: "POST", body });
  }

  /** Every entry. Read the response's `body` as a stream, or call its `text()` or `blob()`. */
  async export(options: ExportOptions = {}): Promise<Response> {
    const { format = "csv", fields, segment } = options;
    const query = { format, fields, segment, after: await this.#lastReceipt(options) };
    return this.transport.stream({ path: `${this.#path}/export`, query, signal: options.signal });
  }

  /**
   * The top page whenever it changes, across lost connections. It ends when the round settles,
   * except on `current`, which goes on into the next round. `break` or `signal` ends it sooner.
   */
  subscribe(
    options: Abortable & { limit?: number; segment?: string } = {},
  ): AsyncGenerator<LiveEvent> {
    const { limit, segment, signal } = options;
    const call = { path: `${this.#path}/stream`, query: { limit, segment }, signal };
    return subscribe(this.transport, call, this.#followsCurrent);
  }

  /** Returns once the writes with these receipts show. */
  async shows(receipts: string | string[], { signal }: Abortable = {}): Promise<void> {
    for (const after of [receipts].flat()) {
      await this.top({ after, signal, limit: 1, fields: ["rank"] });
    }
  }

  async #read<Answer>(
    subpath: string,
    options: ReadOptions,
    call?: Partial<Call>,
  ): Promise<Answer> {
    const query = { ...options, after: await this.#lastReceipt(options) };
    const path = this.#path + subpath;
    return this.transport.json({ ...call, path, query, signal: options.signal });
  }

  /** A read takes one receipt, so the others are waited for first. */
  async #lastReceipt({ after = [], signal }: ReadOptions): Promise<string | undefined> {
    const receipts = [after].flat();
    const last = receipts.pop();
    await this.shows(receipts, { signal });
    return last;
  }
}
