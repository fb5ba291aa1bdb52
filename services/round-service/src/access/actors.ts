import type { Revision } from "@laurel/shared/contracts";
import { actorsOfChanges, type Sql } from "@laurel/shared/ledger";
import { changeIdOf } from "@laurel/shared/log";

/** Adds, from the audit log, who approved each revision and who made its corrections. */
export async function withActors(
  sql: Sql,
  roundKey: string,
  revisions: Revision[],
): Promise<Revision[]> {
  const approvalId = ({ revision }: Revision): string => changeIdOf("approval", roundKey, revision);
  const correctionId = ({ id }: { id: string | null }): string =>
    changeIdOf("correction", roundKey, id ?? "");

  const actors = await actorsOfChanges(
    sql,
    revisions.flatMap((each) => [approvalId(each), ...each.corrections.map(correctionId)]),
  );

  return revisions.map((revision) => ({
    ...revision,
    approved_by: actors.get(approvalId(revision)),
    corrections: revision.corrections.map((correction) => ({
      ...correction,
      actor: actors.get(correctionId(correction)),
    })),
  }));
}
