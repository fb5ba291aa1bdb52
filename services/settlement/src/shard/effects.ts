// What a round's list of revisions says of a record: what it changed, and why.
import type { Cause } from "@laurel/shared/ledger";
import type { ShardRecord } from "@laurel/shared/log";
import { hasResults, isBanned, newPlayer, type Player, type Rules } from "@laurel/shared/ranking";
import type { PlayerChange } from "./apply-record.ts";
import { isSameEntry } from "./change-player.ts";

/** For how many players a correction changed something. */
export type CorrectionCounts = Record<"replaced" | "removed" | "hidden" | "restored", number>;

export function noCounts(): CorrectionCounts {
  return { replaced: 0, removed: 0, hidden: 0, restored: 0 };
}

/** Counts one change of a correction, if it made a difference. `stored` is the player's row before. */
export function countChange(
  rules: Rules,
  counts: CorrectionCounts,
  kind: PlayerChange["kind"],
  stored: Player | undefined,
  after: Player,
): void {
  const before = stored ?? newPlayer(after.userId);
  const hasOtherScore = !isSameEntry(before.counted, after.counted);
  const [wasShown, isShown] = [before, after].map(
    (player) => !player.hidden && !isBanned(player.banStamp),
  );

  if (kind === "replace") counts.replaced += Number(hasOtherScore || wasShown !== isShown);
  else if (kind === "remove") counts.removed += Number(hasOtherScore);
  else if (hasResults(rules, stored) && wasShown !== isShown)
    counts[isShown ? "restored" : "hidden"] += 1;
}

/** Why a record behind the seal would change the standings. Corrections have their own table. */
export function causeOf(record: ShardRecord): Cause | undefined {
  const plain = { id: null, version: null, userId: null, reason: null };

  switch (record.type) {
    case "scores":
      return { ...plain, kind: "late_scores" };
    case "ban": {
      const { userId, reason, banStamp } = record;
      return { ...plain, kind: isBanned(banStamp) ? "ban" : "unban", userId, reason };
    }
    case "fold":
      return { ...plain, kind: "source", id: record.source, version: record.version };
    case "void-results":
      return { ...plain, kind: "void", id: record.id };
    case "erase":
      return { ...plain, kind: "erasure" };
    default:
      return undefined;
  }
}
