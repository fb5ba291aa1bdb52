import { formatTime, type Round } from "@laurel/shared/contracts";
import { statusOf, type StoredRound } from "@laurel/shared/ledger";
import { rulesJson } from "../boards/board-json.ts";

export function timeOrNull(ms: number | null | undefined): string | null {
  return ms == null ? null : formatTime(ms);
}

export function roundJson(stored: StoredRound): Round {
  const { round, result } = stored;
  const archived = result?.archived ?? false;

  return {
    board_id: round.boardId,
    round_id: round.roundId,
    status: statusOf(stored),
    starts_at: formatTime(round.startsAt),
    ends_at: timeOrNull(round.endsAt),
    closes_at: timeOrNull(round.closesAt),
    settled_at: timeOrNull(result?.settledAt),
    revision: result?.revision ?? 0,
    total: result?.total ?? null,
    digest: result?.digest ?? null,
    notify: round.notify,
    archiving: round.archivedAt !== null && !archived,
    archived,
    rules: rulesJson(round.rules),
  };
}
