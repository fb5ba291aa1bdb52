import { Leaderboard } from "./leaderboard.ts";
import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { Revision, Round } from "./types/boards.ts";
import type { List } from "./types/leaderboards.ts";
import type { Filters, Schemas, With, WithoutNull, Writable } from "./types/schemas.ts";
import type { Time } from "./types/scores.ts";
import { poll, type WaitOptions } from "./waiting.ts";

export type RoundPlan = With<
  WithoutNull<Writable<Schemas["RoundRequest"]>>,
  { starts_at?: Time; ends_at?: Time }
>;

/** What is left out stays. A null start is now, and a null end is none. */
export type RoundMove = With<
  Writable<Schemas["MoveRequest"]>,
  { starts_at?: Time | null; ends_at?: Time | null }
>;

export class Rounds extends Resource {
  /** Newest first. */
  list(
    boardId: string,
    options: ListOptions & Filters<"listRoundsQuery"> = {},
  ): Paged<List<Round>> {
    return listAt(this.transport, route`/v1/boards/${boardId}/rounds`, options);
  }

  /** `roundId` may be `current`, `previous` or `last_settled`. */
  get(boardId: string, roundId = "current", { signal }: Abortable = {}): Promise<Round> {
    return this.transport.json({ path: route`/v1/boards/${boardId}/rounds/${roundId}`, signal });
  }

  /** Makes a round on a board that has no schedule. */
  put(boardId: string, roundId: string, plan: RoundPlan = {}): Promise<Round> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}`;
    return this.transport.json({ method: "PUT", path, body: plan });
  }

  /** Moves the start or the end of a round made by hand, while that still lies ahead. */
  move(boardId: string, roundId: string, move: RoundMove): Promise<Round> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}`;
    return this.transport.json({ method: "PATCH", path, body: move });
  }

  /** Drops a round made by hand that has not started. */
  cancel(boardId: string, roundId: string): Promise<void> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}`;
    return this.transport.json({ method: "DELETE", path });
  }

  /** Lets a held revision be paid. Fails with `conflict` unless it is the round's latest. */
  approve(boardId: string, roundId: string, revision: number): Promise<Round> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}/approve`;
    return this.transport.json({ method: "POST", path, body: { revision } });
  }

  /** The rounds that wait for approval, earliest end first. */
  held(options: ListOptions & Filters<"listReviewsQuery"> = {}): Paged<List<Round>> {
    return listAt(this.transport, "/v1/reviews", options);
  }

  /** Ends a round with no grace, now or at an earlier time. */
  async close(boardId: string, roundId: string, end: { ends_at?: Time } = {}): Promise<void> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}/close`;
    await this.transport.json({ method: "POST", path, body: end });
  }

  /** Newest first. */
  revisions(boardId: string, roundId: string, options: ListOptions = {}): Paged<List<Revision>> {
    const path = route`/v1/boards/${boardId}/rounds/${roundId}/revisions`;
    return listAt(this.transport, path, options);
  }

  /** Waits until the round has settled, at `revision` or a later one, and reads show that. */
  settled(
    boardId: string,
    roundId: string,
    { revision = 1, ...wait }: WaitOptions & { revision?: number } = {},
  ): Promise<Round> {
    let realId = roundId;
    const look = async (): Promise<Round | undefined> => {
      const round = await this.get(boardId, realId, wait);
      // An alias would move on to the next round.
      realId = round.round_id;
      if (round.status !== "settled" || round.revision < revision) return undefined;

      const leaderboard = new Leaderboard(this.transport, boardId, realId);
      const page = await leaderboard.entries({ limit: 1, fields: ["rank"], signal: wait.signal });
      return page.revision >= round.revision ? round : undefined;
    };

    return poll(`round ${roundId} of ${boardId} to settle at revision ${revision}`, look, wait);
  }
}
