import { tierJson } from "@laurel/shared/checks";
import { formatTime, type Round } from "@laurel/shared/contracts";
import { approvalDueAt, approvedRevision, isHeld, statusOf } from "@laurel/shared/ledger";
import { rulesJson } from "../boards/board-json.ts";
import type { RoundOnBoard } from "./round-changes.ts";

export function timeOrNull(ms: number | null | undefined): string | null {
  return ms == null ? null : formatTime(ms);
}

/** `reader` is who will see it: prizes are for keys alone. */
export function roundJson(stored: RoundOnBoard, reader: { kind: string } = { kind: "key" }): Round {
  const { round, result, board } = stored;
  const tiers = (result ?? board).rewards.map((tier) => tierJson(tier, round.rules));
  const archived = result?.archived ?? false;

  return {
    board_id: round.boardId,
    round_id: round.roundId,
    title: board.title,
    status: statusOf(stored),
    starts_at: formatTime(round.startsAt),
    ends_at: timeOrNull(round.endsAt),
    closes_at: timeOrNull(round.closesAt),
    settled_at: timeOrNull(result?.settledAt),
    revision: result?.revision ?? 0,
    approved_revision: approvedRevision(stored),
    held: isHeld(stored),
    approves_at: timeOrNull(approvalDueAt(stored)),
    total: result?.total ?? null,
    digest: result?.digest ?? null,
    notify: round.notify,
    archiving: round.archivedAt !== null && !archived,
    archived,
    rules: rulesJson(round.rules),
    rewards: reader.kind === "key" ? tiers : tiers.map(({ prize, ...tier }) => tier),
  };
}
