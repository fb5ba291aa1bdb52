import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { Board, BoardRules, SavedBoard } from "./types/boards.ts";
import type { List } from "./types/leaderboards.ts";
import type { Schemas } from "./types/schemas.ts";
import type { Time } from "./types/scores.ts";

export interface SaveOptions {
  /** An `etag` from `getTagged`. If the board has changed since, the call fails with `changed`. */
  ifMatch?: string;
}

export class Boards extends Resource {
  list(options: ListOptions = {}): Paged<List<Board>> {
    return listAt(this.transport, "/v1/boards", options);
  }

  get(boardId: string, { signal }: Abortable = {}): Promise<Board> {
    return this.transport.json({ path: route`/v1/boards/${boardId}`, signal });
  }

  /** The board with its ETag, for a change that must not overwrite someone else's. */
  async getTagged(
    boardId: string,
    { signal }: Abortable = {},
  ): Promise<{ board: Board; etag: string }> {
    const path = route`/v1/boards/${boardId}`;
    const [board, etag] = await this.transport.tagged<Board>({ path, signal });
    return { board, etag };
  }

  /** Creates the board, or replaces its rules. `review`, `paused` and `protected` stay unless given. */
  put(boardId: string, rules: BoardRules = {}, { ifMatch }: SaveOptions = {}): Promise<SavedBoard> {
    const path = route`/v1/boards/${boardId}`;
    return this.transport.json({ method: "PUT", path, body: rules, ifMatch });
  }

  /** Changes only the rules given. */
  patch(boardId: string, rules: BoardRules, { ifMatch }: SaveOptions = {}): Promise<SavedBoard> {
    const path = route`/v1/boards/${boardId}`;
    return this.transport.json({ method: "PATCH", path, body: rules, ifMatch });
  }

  /** Removes the board with all its data. */
  delete(boardId: string): Promise<void> {
    return this.transport.json({ method: "DELETE", path: route`/v1/boards/${boardId}` });
  }

  /** Marks the settled rounds that ended before a time. They leave MySQL in the background. */
  archive(
    boardId: string,
    which: { before: Time; round_id?: string },
  ): Promise<Schemas["ArchiveAccepted"]> {
    const path = route`/v1/boards/${boardId}/archive`;
    return this.transport.json({ method: "POST", path, body: which });
  }
}
