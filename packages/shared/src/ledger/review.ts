// Review before paying. A revision's record says whether it is held, and the round's definition
// says which held revisions have been approved.
import type { BoardDefinition, Revision, RoundDefinition } from "../log/index.ts";
import type { Sql } from "./ledger.ts";

/** A round with one of its revisions, which is usually the latest. */
export interface Reviewed {
  round: Pick<RoundDefinition, "approvals">;
  result: Pick<Revision, "revision" | "hold" | "settledAt"> | null;
}

/** The `hold` field of the revision that follows `earlier`. */
export function holdFor(
  review: BoardDefinition["review"],
  earlier: Pick<Revision, "revision" | "hold">[],
): Pick<Revision, "hold"> {
  if (!review) return {};

  const lastUnheld = earlier.findLast(({ hold }) => !hold)?.revision ?? 0;
  return { hold: { seconds: review.seconds, lastUnheld } };
}

/** It is never dated before its revision, even by a clock that is behind, or its webhook might not be owed. */
export function approvalOf(
  { revision, settledAt }: Pick<Revision, "revision" | "settledAt">,
  now: number,
): { revision: number; at: number } {
  return { revision, at: Math.max(now, settledAt) };
}

/** When the revision became payable, if it has. */
export function approvedAt({ round, result }: Reviewed): number | undefined {
  if (!result?.hold) return result?.settledAt;
  return round.approvals?.find(({ revision }) => revision === result.revision)?.at;
}

export function isHeld(reviewed: Reviewed): boolean {
  return reviewed.result !== null && approvedAt(reviewed) === undefined;
}

/** The latest revision, up to this one, that became payable. 0 if none has. */
export function approvedRevision({ round, result }: Reviewed): number {
  if (!result?.hold) return result?.revision ?? 0;

  const approval = round.approvals?.findLast(({ revision }) => revision <= result.revision);
  return Math.max(approval?.revision ?? 0, result.hold.lastUnheld);
}

/** When a held revision is due to be approved by the clock. Null if it is not. */
export function approvalDueAt(reviewed: Reviewed): number | null {
  const seconds = reviewed.result?.hold?.seconds ?? null;
  return seconds !== null && isHeld(reviewed) ? reviewed.result!.settledAt + seconds * 1000 : null;
}

/** An approval reaches MySQL before the log, and nothing may be paid on one that a restore would lose. */
export async function areApprovalsLogged(sql: Sql, round: RoundDefinition): Promise<boolean> {
  if (!round.approvals) return true;

  const logged = await sql.rows(
    "SELECT 1 FROM game_round WHERE round_key = ? AND version >= ? AND published",
    [round.key, round.version],
  );
  return logged.length > 0;
}
