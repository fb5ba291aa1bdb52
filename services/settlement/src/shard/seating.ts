// When a league's player is placed, and in which cohort.
import { isPlacing, type ShardLeague } from "@laurel/shared/ledger";
import {
  cohortOfSeat,
  divisionToJoin,
  type Change,
  type Player,
  type Rules,
} from "@laurel/shared/ranking";

/** One shard's cohorts, at the record that is being applied. */
export interface Seating {
  /** The shard knows everyone's division. */
  isOpen(): boolean;
  /** Takes the next seat of a division, and gives its cohort. */
  take(division: number): number;
}

/** It counts the seats that are taken in `state`. */
export function seatingOf(
  rules: Rules,
  shard: number,
  state: { league: ShardLeague | null },
): Seating {
  const shardInRound = { shard, shards: rules.shards };

  return {
    isOpen: () => isPlacing(state),
    take(division) {
      const { seated } = state.league!;
      while (seated.length <= division) seated.push(0);
      return cohortOfSeat(rules.league!, shardInRound, division, seated[division]!++);
    },
  };
}

const hasPlayed = ({ lastFinishedAt }: Player): boolean => lastFinishedAt !== null;

/** Places `player`, who is `before` with `changes` merged, if those call for it. */
export function placeIfDue(
  { league, derived, team }: Rules,
  seating: Seating,
  { before, player, changes }: { before: Player; player: Player; changes: Change[] },
): void {
  // No record holds a team's total, so the one that names a team is enough to place it.
  if (!league || player.cohort !== undefined || !(team || hasPlayed(player))) return;

  const isFirstScore = !derived && !hasPlayed(before) && seating.isOpen();
  if (!isFirstScore && !changes.some(({ kind }) => kind === "seat")) return;

  const division = divisionToJoin(league, player.next);
  player.cohort = seating.take(division);
  // An operator's choice of a division that this round lacks holds for the next.
  if (player.next?.division === division) player.next = undefined;
}
