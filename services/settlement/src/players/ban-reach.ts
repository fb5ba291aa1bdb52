import type { RoundDefinition, StampedBan } from "@laurel/shared/log";
import { combineBanStamps, isBanned } from "@laurel/shared/ranking";

type Times = Pick<RoundDefinition, "createdAt" | "endsAt" | "closesAt">;

/**
 * A player's stamp in a settled round, where lifting one ban must neither leave another in its place
 * nor undo one. A ban in force holds if it reaches back to the round, or was made before that closed.
 * One that has expired holds if it reached the round first.
 */
export function stampOnceSettled(bans: StampedBan[], round: Times): number {
  // An imported round may have ended long before it was made.
  const closedAt = Math.max(round.closesAt ?? 0, round.createdAt);

  const holds = ({ stamp, since, at, expiresAt }: StampedBan): boolean => {
    const reaches = since !== null && since < round.endsAt!;
    if (isBanned(stamp)) return reaches || at <= closedAt;
    return reaches && expiresAt !== null && closedAt < expiresAt;
  };

  return combineBanStamps(
    bans.map((ban) => ban.stamp - Number(isBanned(ban.stamp)) + Number(holds(ban))),
  );
}
