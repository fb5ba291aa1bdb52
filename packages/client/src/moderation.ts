import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { List } from "./types/leaderboards.ts";
import type { Ban, Erasure } from "./types/operations.ts";
import type { UserId } from "./types/scores.ts";

export class Moderation extends Resource {
  /** Hides the player in every unsettled and future round of the board and its seasons. */
  async ban(boardId: string, userId: UserId, why: { reason?: string } = {}): Promise<void> {
    const path = route`/v1/moderation/bans/${boardId}/${userId}`;
    await this.transport.json({ method: "PUT", path, body: why });
  }

  async unban(boardId: string, userId: UserId): Promise<void> {
    const path = route`/v1/moderation/bans/${boardId}/${userId}`;
    await this.transport.json({ method: "DELETE", path });
  }

  bans(boardId: string, options: ListOptions = {}): Paged<List<Ban>> {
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

  /** Starts erasing a player from every board. It cannot be undone. */
  erase(userId: UserId): Promise<{ erasure_id: string }> {
    const body = { user_id: userId };
    return this.transport.json({ method: "POST", path: "/v1/moderation/erasures", body });
  }

  erasure(erasureId: string, { signal }: Abortable = {}): Promise<Erasure> {
    return this.transport.json({ path: route`/v1/moderation/erasures/${erasureId}`, signal });
  }
}
