// A board's ETag, with which two editors keep from overwriting each other.
import { Problem } from "@laurel/shared/contracts";
import type { BoardDefinition } from "@laurel/shared/log";

export function etagOf({ incarnation, version }: BoardDefinition): string {
  return `"${incarnation}.${version}"`;
}

/** Fails with a 412 unless `ifMatch` is absent, or names the board as it is. */
export function checkUnchanged(
  board: BoardDefinition | undefined,
  ifMatch: string | undefined,
): void {
  if (ifMatch === undefined) return;
  if (!board) {
    const cure = "Leave out If-Match to make it.";
    throw new Problem("changed", `The board has been deleted, or was never made. ${cure}`);
  }

  // A proxy that compresses marks a tag as weak, and a shell drops its quotes.
  const bare = (tag: string): string => tag.trim().replace(/^W\//, "").replaceAll('"', "");
  const tags = ifMatch.split(",").map(bare);
  if (tags.includes("*") || tags.includes(bare(etagOf(board)))) return;

  const cure = "Read it again, and make your change to that.";
  throw new Problem("changed", `The board has changed since you read it. ${cure}`);
}
