// A player as the table round_score holds them. Settlement writes it.
import type { Player } from "../ranking/index.ts";
import { seatOf, type SeatRow } from "./seats.ts";

export interface ScoreRow extends SeatRow {
  round_key: string;
  score: number | null;
  finished_at: number | null;
  subscore: number | null;
  version: number | null;
  attributes: string | null;
  last_finished_at: number | null;
  cutoff: number | null;
  hidden: number | null;
  ban_stamp: number | null;
  tie_index: number | null;
}

export function playerOf(row: ScoreRow): Player {
  const { score, attributes } = row;
  const player: Player = {
    userId: row.user_id,
    counted:
      score === null
        ? null
        : {
            score,
            subscore: row.subscore ?? 0,
            finishedAt: row.finished_at!,
            version: row.version ?? 0,
            attributes,
          },
    lastFinishedAt: row.last_finished_at ?? row.finished_at,
    cutoff: row.cutoff,
    hidden: row.hidden === 1,
    banStamp: row.ban_stamp ?? 0,
    tieIndex: row.tie_index,
  };
  return Object.assign(player, seatOf(row));
}
