// What a league's own records do to a shard.
import type { ShardLeague } from "@laurel/shared/ledger";
import { unpackCarried, type ShardRecord, type ShardRecordOf } from "@laurel/shared/log";
import type { Change } from "@laurel/shared/ranking";
import type { Outcome } from "./apply-record.ts";

type LeagueRecord = ShardRecordOf<"carry" | "carry-end" | "seat" | "assign">;

export function isLeagueRecord({ type }: ShardRecord): boolean {
  return type === "carry" || type === "carry-end" || type === "seat" || type === "assign";
}

export function applyLeagueRecord(stored: ShardLeague | null, record: LeagueRecord): Outcome {
  const had = stored ?? { begun: 0, ended: 0, changes: 0, calls: 0, answered: 0, seated: [] };

  switch (record.type) {
    case "carry":
    case "carry-end":
      return applyCarry(had, record);
    case "seat":
      return {
        changes: record.userIds.map((userId) => ({ kind: "seat", userId })),
        league: { ...had, answered: Math.max(had.answered, record.answers ?? 0) },
      };
    case "assign":
      return {
        changes: record.players.map(([userId, division]) => ({ kind: "assign", userId, division })),
        league: { ...had, changes: had.changes + 1 },
      };
  }
}

function applyCarry(had: ShardLeague, record: ShardRecordOf<"carry" | "carry-end">): Outcome {
  const { version } = record;
  // Its sender stalled, while another finished or began to send something newer.
  if (version <= had.ended || version < had.begun) return { changes: [] };

  if (record.type === "carry-end") {
    const calls = had.calls + Number(had.ended === 0);
    const ofTeams = record.ofTeams && { ofTeams: record.ofTeams };
    return { changes: [], league: { ...had, begun: version, ended: version, calls, ...ofTeams } };
  }

  const changes = record.players.flatMap((packed): Change[] => {
    const [userId] = packed;
    const carry: Change = { kind: "carry", userId, next: unpackCarried(packed) };
    return record.seats ? [carry, { kind: "seat", userId }] : [carry];
  });
  const hasChanges = changes.length > 0;
  return { changes, league: { ...had, begun: version, changes: had.changes + Number(hasChanges) } };
}

/**
 * After a record that is not the league's own. A fold comes in board order, so it places nobody, and
 * calls for its players to be placed. So does any change to a member, which may give a team a total.
 */
export function afterOtherRecord(had: ShardLeague, { fold, changes }: Outcome): ShardLeague {
  const mayLeaveWaiting = fold !== undefined || (had.ofTeams && changes.length > 0);
  return mayLeaveWaiting ? { ...had, calls: had.calls + 1 } : had;
}
