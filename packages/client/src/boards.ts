import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { Board, BoardRules, SavedBoard } from "./types/boards.ts";
import type { List } from "./types/leaderboards.ts";
import type { Schemas } from "./types/schemas.ts";
import type { Time } from "./types/scores.ts";

export class Boards extends Resource {
  list(options: ListOptions = {}): Paged<List<Board>> {
    return listAt(this.transport, "/v1/boards", options);
  }

  get(boardId: string, { signal }: Abortable = {}): Promise<Board> {
    return this.transport.json({ path: route`/v1/boards/${boardId}`, signal });
  }

  /** Creates the board, or replaces all of its rules. */
  put(boardId: string, rules: BoardRules = {}): Promise<SavedBoard> {
    return this.transport.json({ method: "PUT", path: route`/v1/boards/${boardId}`, body: rules });
  }

  /** Changes only the rules given. */
  patch(boardId: string, rules: BoardRules): Promise<SavedBoard> {
    const path = route`/v1/boards/${boardId}`;
    return this.transport.json({ method: "PATCH", path, body: rules });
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
