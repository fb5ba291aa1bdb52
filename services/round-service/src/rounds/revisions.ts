import { formatTime, type Revision as RevisionJson } from "@laurel/shared/contracts";
import { readRevisions, type Sql, type StoredRound } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";
import { groupBy } from "@laurel/shared/runtime";
import { readCorrectionParts, type CorrectionPart } from "./correction-store.ts";

/** Oldest first. During a replay the log has shown revisions that readers cannot see yet. */
export async function publishedRevisions(sql: Sql, stored: StoredRound): Promise<Revision[]> {
  const { round, result } = stored;
  if (!result) return [];

  const logged = await readRevisions(sql, round.key);
  return [...logged.filter(({ revision }) => revision < result.revision), result];
}

/** Newest first. */
export async function describeRevisions(sql: Sql, stored: StoredRound): Promise<RevisionJson[]> {
  const revisions = await publishedRevisions(sql, stored);
  const parts = partsWithPlayers(await readCorrectionParts(sql, stored.round.key));
  const partsOf = groupBy(parts, ({ shard, offset }) =>
    revisions.find(({ offsets }) => offsets[shard]! >= offset),
  );

  return revisions.toReversed().map((revision) => ({
    revision: revision.revision,
    settled_at: formatTime(revision.settledAt),
    total: revision.total,
    digest: revision.digest,
    corrections: [...groupBy(partsOf.get(revision) ?? [], ({ id }) => id).values()].map(addUp),
  }));
}

/**
 * In order of arrival, without the parts that name no player: those can fall on the other side of
 * a revision, where the correction would show a second time.
 */
function partsWithPlayers(parts: CorrectionPart[]): CorrectionPart[] {
  return parts
    .filter((part) => part.replaced + part.removed + part.hidden + part.restored > 0)
    .sort((a, b) => a.acceptedAt - b.acceptedAt);
}

function addUp(parts: CorrectionPart[]): RevisionJson["corrections"][number] {
  const { id, reason, acceptedAt } = parts[0]!;
  const sum = (name: "replaced" | "removed" | "hidden" | "restored"): number =>
    parts.reduce((total, part) => total + part[name], 0);

  return {
    id,
    reason,
    accepted_at: formatTime(acceptedAt),
    replaced: sum("replaced"),
    removed: sum("removed"),
    hidden: sum("hidden"),
    restored: sum("restored"),
  };
}
