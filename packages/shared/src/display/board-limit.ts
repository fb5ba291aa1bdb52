/** Board ids, and prefixes that end in `*`. Null is no limit. */
export type BoardLimit = readonly string[] | null;

/** What has no board (null), or has them all (`*`), is beyond every limit. */
export function isWithin(limit: BoardLimit, boardId: string | null): boolean {
  if (limit === null) return true;
  if (boardId === null || boardId === "*") return false;

  return limit.some((pattern) =>
    pattern.endsWith("*") ? boardId.startsWith(pattern.slice(0, -1)) : boardId === pattern,
  );
}
