import type { RoundDefinition, StampedBan } from "@laurel/shared/log";
import { combineBanStamps, isBanned } from "@laurel/shared/ranking";

type Times = Pick<RoundDefinition, "createdAt" | "endsAt" | "closesAt">;

/**
 * A player's stamp in a settled round. Of their bans in force, only those count that reach back to
 * it, or that were made before it closed: lifting one ban must not leave another in its place.
 */
export function stampOnceSettled(bans: StampedBan[], round: Times): number {
  // An imported round may have ended long before it was made.
  const closedAt = Math.max(round.closesAt ?? 0, round.createdAt);
  const holds = ({ since, at }: StampedBan): boolean =>
    at <= closedAt || (since !== null && since < round.endsAt!);

  return combineBanStamps(
    bans.map((ban) => (isBanned(ban.stamp) && !holds(ban) ? ban.stamp - 1 : ban.stamp)),
  );
}
