// Marks settled rounds as archived, which ends their corrections. Settlement then moves them.
import { Problem } from "@laurel/shared/contracts";
import { findRound, isHeld, type Ledger } from "@laurel/shared/ledger";
import type { AuditRecord, BoardDefinition, Definition } from "@laurel/shared/log";
import type { Follower } from "../definitions/follower.ts";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { boardsPastHotDays, unmarkedRounds, type ArchiveScope } from "./archive-store.ts";
import { requireRound } from "./round-changes.ts";
import { changeRounds } from "./round-store.ts";

const ROUNDS_PER_WRITE = 500;

async function markRounds(
  ledger: Ledger,
  writer: DefinitionWriter,
  scope: ArchiveScope,
  describe?: (marked: number) => AuditRecord,
): Promise<number> {
  let marked = 0;

  while ((await unmarkedRounds(ledger, scope, 1)).length > 0) {
    marked += await writer.write(async ({ sql, now }) => {
      const keys = await unmarkedRounds(sql, scope, ROUNDS_PER_WRITE);
      return changeRounds(sql, keys, (round) => ({
        ...round,
        archivedAt: round.archivedAt ?? now,
      }));
    }, describe);
  }
  return marked;
}

export async function archiveOnRequest(
  ledger: Ledger,
  writer: DefinitionWriter,
  board: BoardDefinition,
  { before, round_id: roundId }: { before: number; round_id?: string | null },
  describe: (marked: number) => AuditRecord,
): Promise<number> {
  const { incarnation } = board;
  const scope: ArchiveScope = { incarnation, endedBefore: before };

  // There may be nothing left to mark because an earlier try was committed, but never logged.
  await writer.write(async ({ sql }) => {
    if (!roundId) return;

    const { round, result } = requireRound(await findRound(sql, incarnation, roundId), roundId);
    if (!result) {
      throw new Problem("round_not_settled", `Close "${roundId}" and let it settle first.`);
    }
    if (isHeld({ round, result })) {
      throw new Problem("round_not_approved", `"${roundId}" is held for review. Approve it first.`);
    }
    scope.roundKey = round.key;
  });

  return markRounds(ledger, writer, scope, describe);
}

export async function archivePastHotDays(
  ledger: Ledger,
  writer: DefinitionWriter,
  definitions: Follower<Definition>,
): Promise<void> {
  if ((await boardsPastHotDays(ledger, Date.now())).length === 0) return;

  // In a restored database, a board's hot_days may since have been raised.
  await definitions.catchUp();
  for (const scope of await boardsPastHotDays(ledger, Date.now())) {
    await markRounds(ledger, writer, scope);
  }
}
