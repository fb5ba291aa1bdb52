// Which corrections, voids, bans and source rounds made each revision of a round.
import { MAX_CAUSES, type Cause as CauseJson } from "@laurel/shared/contracts";
import {
  findRoundByKey,
  readCauses,
  readRevisions,
  type Cause,
  type LoggedCause,
  type Sql,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type Revision, type RoundDefinition } from "@laurel/shared/log";
import { groupBy } from "@laurel/shared/runtime";
import { readCorrectionParts, type CorrectionPart } from "./correction-store.ts";

/** What a round's shards noted, by the first revision that includes it. */
export interface RoundHistory {
  round: RoundDefinition;
  parts: Map<Revision | undefined, CorrectionPart[]>;
  causes: Map<Revision | undefined, LoggedCause[]>;
}

const NOTHING = { id: null, reason: null, user_id: null };

export async function readHistory(
  sql: Sql,
  round: RoundDefinition,
  revisions: Revision[],
): Promise<RoundHistory> {
  const including = ({ shard, offset }: { shard: number; offset: number }): Revision | undefined =>
    revisions.find(({ offsets }) => offsets[shard]! >= offset);

  return {
    round,
    parts: groupBy(partsToShow(await readCorrectionParts(sql, round.key)), including),
    causes: groupBy(await readCauses(sql, round.key), including),
  };
}

function hasChanges(part: CorrectionPart): boolean {
  return part.replaced + part.removed + part.hidden + part.restored > 0;
}

/**
 * In order of arrival. A part that changed nothing can fall on the other side of a revision, where
 * the correction would show a second time, so one is kept only if no part changed anything.
 */
function partsToShow(parts: CorrectionPart[]): CorrectionPart[] {
  return [...groupBy(parts, ({ id }) => id).values()]
    .flatMap((own) => (own.some(hasChanges) ? own.filter(hasChanges) : own.slice(0, 1)))
    .sort((a, b) => a.acceptedAt - b.acceptedAt);
}

/** The parts of each correction. */
export function correctionsIn({ parts }: RoundHistory, revision: Revision): CorrectionPart[][] {
  return [...groupBy(parts.get(revision) ?? [], ({ id }) => id).values()];
}

/** A first revision has none: it comes of the round's closing. */
export async function causesOf(
  sql: Sql,
  history: RoundHistory,
  revision: Revision,
): Promise<CauseJson[]> {
  if (revision.revision === 1) return [];
  const place = placeOf(history.round, revision.revision);

  const causes = correctionsIn(history, revision)
    .filter((parts) => parts.some(hasChanges))
    .map(([part]): CauseJson => {
      return { kind: "correction", ...NOTHING, id: part!.id, reason: part!.reason, ...place };
    });

  for (const cause of distinct(history.causes.get(revision) ?? [])) {
    if (causes.length >= MAX_CAUSES) break;

    const { kind, id, userId } = cause;
    if (kind === "source") causes.push(...(await sourceCauses(sql, cause)));
    else {
      const reason = kind === "void" ? await voidReason(sql, id!) : cause.reason;
      causes.push({ kind, id, reason, user_id: userId, ...place });
    }
  }
  return causes.slice(0, MAX_CAUSES);
}

/** A void or a fold takes many records, in many shards. */
function distinct(causes: Cause[]): Cause[] {
  const nameOf = ({ kind, id, version, userId }: Cause): string =>
    JSON.stringify([kind, id, version, userId]);
  return [...new Map(causes.map((cause) => [nameOf(cause), cause])).values()];
}

async function sourceCauses(sql: Sql, { id: roundKey, version }: Cause): Promise<CauseJson[]> {
  const round = (await findRoundByKey(sql, roundKey!))?.round;
  if (!round) return [];

  const place = placeOf(round, version === FOLD_WITHDRAWN ? null : version);
  const revisions = await readRevisions(sql, round.key);
  const folded = revisions.find(({ revision }) => revision === version);
  const behind = folded && (await causesOf(sql, await readHistory(sql, round, revisions), folded));

  return [{ kind: "source", ...NOTHING, ...place }, ...(behind ?? [])];
}

function placeOf(
  { boardId, roundId }: RoundDefinition,
  revision: number | null,
): Pick<CauseJson, "board_id" | "round_id" | "revision"> {
  return { board_id: boardId, round_id: roundId, revision };
}

async function voidReason(sql: Sql, voidId: string): Promise<string | null> {
  const [row] = await sql.rows<{ reason: string }>(
    "SELECT JSON_UNQUOTE(JSON_EXTRACT(definition, '$.reason')) AS reason FROM board_void WHERE void_id = ?",
    [voidId],
  );
  return row?.reason ?? null;
}
