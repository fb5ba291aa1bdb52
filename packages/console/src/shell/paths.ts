export function boardPath(boardId: string, tab?: string): string {
  return `/boards/${encodeURIComponent(boardId)}${tab ? `/${tab}` : ""}`;
}

/** With a `userId`, the round opens with that player looked up. */
export function roundPath(boardId: string, roundId: string, userId?: string): string {
  const search = userId === undefined ? "" : `?${new URLSearchParams({ player: userId })}`;
  return `${boardPath(boardId, "rounds")}/${encodeURIComponent(roundId)}${search}`;
}

export interface AuditFilter {
  board?: string;
  /** A key's id or name. */
  actor?: string;
}

export function auditLogPath(filter: AuditFilter): string {
  const search = new URLSearchParams(Object.entries(filter).filter(([, value]) => value));
  return `/audit-log${search.size > 0 ? `?${search}` : ""}`;
}

export function reviewPath({ board_id, round_id }: { board_id: string; round_id: string }): string {
  return `/review/${encodeURIComponent(board_id)}/${encodeURIComponent(round_id)}`;
}
