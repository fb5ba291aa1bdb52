import type { Ban, Laurel } from "@laurel/client";
import { formatZonedTime } from "../display/format.ts";

/** `boardId` may be "*". */
export async function findBan(
  laurel: Laurel,
  boardId: string,
  userId: string,
): Promise<Ban | null> {
  // Of the ids that start so, the id itself sorts first.
  const [first] = (await laurel.moderation.bans(boardId, { prefix: userId, limit: 1 })).items;
  return first?.user_id === userId ? first : null;
}

export function describeReach({ since, expires_at }: Ban): string {
  const limits = [
    since && `from ${formatZonedTime(since)}`,
    expires_at && `until ${formatZonedTime(expires_at)}`,
  ];
  return limits.filter(Boolean).join(", ") || "until lifted";
}
