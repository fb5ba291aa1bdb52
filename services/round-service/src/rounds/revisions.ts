import {
  formatTime,
  isWithin,
  type BoardLimit,
  type Revision as RevisionJson,
} from "@laurel/shared/contracts";
import { readRevisions, type Sql, type StoredRound } from "@laurel/shared/ledger";
import type { Revision } from "@laurel/shared/log";
import { causesOf, correctionsIn, readHistory } from "./causes.ts";
import type { CorrectionPart } from "./correction-store.ts";

/** Oldest first. During a replay the log has shown revisions that readers cannot see yet. */
export async function publishedRevisions(sql: Sql, stored: StoredRound): Promise<Revision[]> {
  const { round, result } = stored;
  if (!result) return [];

  const logged = await readRevisions(sql, round.key);
  return [...logged.filter(({ revision }) => revision < result.revision), result];
}

/** Describes some of a round's published revisions. */
export async function describeRevisions(
  sql: Sql,
  { round }: StoredRound,
  published: Revision[],
  wanted: Revision[],
): Promise<RevisionJson[]> {
  const history = await readHistory(sql, round, published);
  const described: RevisionJson[] = [];

  for (const revision of wanted) {
    described.push({
      revision: revision.revision,
      settled_at: formatTime(revision.settledAt),
      total: revision.total,
      digest: revision.digest,
      corrections: correctionsIn(history, revision).map(addUp),
      causes: await causesOf(sql, history, revision),
    });
  }
  return described;
}

/** Who was banned, and why, is for those who may list bans. */
export function withoutBanDetails(revision: RevisionJson): RevisionJson {
  const causes = revision.causes.map((cause) =>
    cause.user_id === null ? cause : { ...cause, user_id: null, reason: null },
  );
  return { ...revision, causes };
}

/** A season's reader who is kept from its source learns which round changed there, but not why. */
export function withinLimit(revision: RevisionJson, boards: BoardLimit): RevisionJson {
  const causes = revision.causes.filter(
    ({ kind, board_id }) => kind === "source" || isWithin(boards, board_id),
  );
  return { ...revision, causes };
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
