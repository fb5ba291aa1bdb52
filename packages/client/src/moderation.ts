import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { randomId } from "./random-id.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { List } from "./types/leaderboards.ts";
import type { BanTerms, Void, VoidAccepted, VoidPlan } from "./types/moderation.ts";
import type { Ban, Erasure } from "./types/operations.ts";
import type { UserId } from "./types/scores.ts";
import { poll, type WaitOptions } from "./waiting.ts";

export class Moderation extends Resource {
  /**
   * Hides the player in every unsettled and future round of the board and its seasons, or of all
   * boards with `"*"`. With `since`, also in the settled rounds that ended after that.
   */
  async ban(boardId: string, userId: UserId, terms: BanTerms = {}): Promise<void> {
    const path = route`/v1/moderation/bans/${boardId}/${userId}`;
    await this.transport.json({ method: "PUT", path, body: terms });
  }

  /** The rounds that the ban reached back to are revised again. */
  async unban(boardId: string, userId: UserId): Promise<void> {
    const path = route`/v1/moderation/bans/${boardId}/${userId}`;
    await this.transport.json({ method: "DELETE", path });
  }

  bans(boardId: string, options: ListOptions & { prefix?: string } = {}): Paged<List<Ban>> {
    return listAt(this.transport, route`/v1/moderation/bans/${boardId}`, options);
  }

  /** Sets where up to 5,000 of a league's players are placed next, whatever their last outcome. */
  async setDivisions(
    boardId: string,
    players: { user_id: UserId; division: string }[],
  ): Promise<void> {
    const path = route`/v1/moderation/divisions/${boardId}`;
    await this.transport.json({ method: "PUT", path, body: { players } });
  }

  /** Starts taking scores back as if they had never been sent. With `dry_run` it only counts them. */
  void(plan: VoidPlan): Promise<VoidAccepted> {
    const body = { ...plan, id: plan.id ?? randomId() };
    return this.transport.json({ method: "POST", path: "/v1/moderation/voids", body });
  }

  getVoid(voidId: string, { signal }: Abortable = {}): Promise<Void> {
    return this.transport.json({ path: route`/v1/moderation/voids/${voidId}`, signal });
  }

  /** Gives the void, or the dry run, once it is `done` or has `failed`. */
  waitForVoid(voidId: string, options: WaitOptions = {}): Promise<Void> {
    const look = async (): Promise<Void | undefined> => {
      const found = await this.getVoid(voidId, options);
      return found.status === "pending" ? undefined : found;
    };
    return poll(`void ${voidId}`, look, options);
  }

  /** Newest first. */
  voids(boardId: string, options: ListOptions = {}): Paged<List<Void>> {
    const query = { ...options, board_id: boardId };
    return listAt(this.transport, "/v1/moderation/voids", query);
  }

  /** Starts erasing a player from every board. It cannot be undone. */
  erase(userId: UserId): Promise<{ erasure_id: string }> {
    const body = { user_id: userId };
    return this.transport.json({ method: "POST", path: "/v1/moderation/erasures", body });
  }

  /** Newest first. */
  erasures(options: ListOptions = {}): Paged<List<Erasure>> {
    return listAt(this.transport, "/v1/moderation/erasures", options);
  }

  erasure(erasureId: string, { signal }: Abortable = {}): Promise<Erasure> {
    return this.transport.json({ path: route`/v1/moderation/erasures/${erasureId}`, signal });
  }
}
