import { batchesOf } from "./batches.ts";
import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { HistoryItem, List } from "./types/leaderboards.ts";
import type { FoundUser, User } from "./types/players.ts";
import type { Profile, UserId } from "./types/scores.ts";

export class Players extends Resource {
  /** Replaces any number of profiles. */
  async putProfiles(profiles: (Profile & { user_id: UserId })[]): Promise<void> {
    for (const batch of batchesOf(profiles)) {
      await this.transport.json({ method: "PUT", path: "/v1/profiles", body: { profiles: batch } });
    }
  }

  /** Players whose nickname starts so, in any case, in the order of their nicknames. */
  search(nickname: string, options: ListOptions = {}): Paged<List<FoundUser>> {
    const query = { ...options, nickname };
    return listAt(this.transport, "/v1/users", query);
  }

  /** The profile, the bans in force, and the rounds where the player is hidden. */
  get(userId: UserId, { signal }: Abortable = {}): Promise<User> {
    return this.transport.json({ path: route`/v1/users/${userId}`, signal });
  }

  /** All that Laurel holds of the player, as JSON Lines. Reading the body fails if it is cut short. */
  export(userId: UserId, { signal }: Abortable = {}): Promise<Response> {
    return this.transport.stream({ path: route`/v1/users/${userId}/export`, signal });
  }

  /** The player's settled rounds, latest first. */
  history(
    userId: UserId,
    options: ListOptions & { board_id?: string } = {},
  ): Paged<List<HistoryItem>> {
    return listAt(this.transport, route`/v1/users/${userId}/history`, options);
  }
}
