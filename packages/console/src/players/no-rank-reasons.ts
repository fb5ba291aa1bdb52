import type { AuditItem, Ban, Round } from "@laurel/client";
import { describeReach } from "../moderation/bans.ts";

function because({ reason }: { reason: string | null }): string {
  return reason ? `: "${reason}".` : ".";
}

/** `events` is the player's audit trail in the round. Each ban comes with the board that it is on. */
export function reasonsForNoRank(
  events: AuditItem[],
  bans: [boardId: string, ban: Ban][],
  isSeason: boolean,
): string[] {
  const lastOf = (...kinds: AuditItem["kind"][]): AuditItem | undefined =>
    events.findLast(({ kind }) => kinds.includes(kind));
  const [hiding, removal] = [lastOf("hide", "restore"), lastOf("remove", "replace")];

  const reasons = bans.map(
    ([boardId, ban]) =>
      `They are banned on ${boardId === "*" ? "all boards" : boardId}, ${describeReach(ban)}${because(ban)}`,
  );
  if (hiding?.kind === "hide") reasons.push(`A correction hides them${because(hiding)}`);
  if (removal?.kind === "remove")
    reasons.push(`A correction removed their score${because(removal)}`);
  if (reasons.length > 0) return reasons;

  if (isSeason)
    return ["No ban or correction of theirs was found, so they may have too few results."];
  if (lastOf("score", "replace")) {
    return [
      "They posted here, and no ban or correction was found. The score may be on its way, voided, " +
        "too late, or under a ban that has been lifted or that this key cannot see.",
    ];
  }
  return [
    "No score under this id is on record here. Ids are matched exactly, and a nickname is not one.",
  ];
}

/** A ban leaves alone a round that settled before it, unless it reaches back that far. */
export function reaches({ banned_at, since }: Ban, { settled_at, ends_at }: Round): boolean {
  return !settled_at || banned_at < settled_at || (!!since && since < ends_at!);
}
