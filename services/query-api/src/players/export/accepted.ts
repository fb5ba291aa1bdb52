// All that was accepted for the player, in every round, from ClickHouse's copy of the log.
import { formatTime, type AuditItem } from "@laurel/shared/contracts";
import { namesOf, scoreFields, type Line, type StoredScore, type Subject } from "./subject.ts";
import { PlayerVoids } from "./voids.ts";

const ROWS_PER_STEP = 5000;
const SEARCH_TIMEOUT_MS = 60_000;

interface Place {
  acceptedAt: number;
  roundKey: string;
  kafkaOffset: number;
  recordIndex: number;
}

interface AcceptedRow extends Place, StoredScore {
  incarnation: string;
  boardId: string;
  roundId: string;
  decimals: number;
  kind: AuditItem["kind"];
  version: number;
  eventId: string;
  correctionId: string;
  reason: string;
}

// The inner statement finds the rounds by the index on users, and the outer reads them by key.
const SELECT_STEP = `SELECT accepted_at AS acceptedAt, round_key AS roundKey,
    kafka_offset AS kafkaOffset, record_index AS recordIndex, incarnation,
    board_id AS boardId,    round_id AS roundId, decimals, kind, score, subscore, finished_at AS finishedAt, attributes,
    version, event_id AS eventId, correction_id AS correctionId, reason
  FROM accepted_once
  WHERE user_id = {userId:String}
    AND (incarnation, round_key) IN (
      SELECT incarnation, round_key FROM accepted_rows WHERE user_id = {userId:String})
    AND (accepted_at, round_key, kafka_offset, record_index) >
      ({acceptedAt:Int64}, {roundKey:String}, {kafkaOffset:Int64}, {recordIndex:UInt32})
  ORDER BY accepted_at, round_key, kafka_offset, record_index LIMIT ${ROWS_PER_STEP}`;

/** Oldest first, and then the voids that concern them. */
export async function* acceptedLines(subject: Subject): AsyncGenerator<Line[]> {
  const { stores, userId, roundKeys } = subject;
  const voids = await PlayerVoids.read(subject);
  let last: Place | undefined = { acceptedAt: -1, roundKey: "", kafkaOffset: 0, recordIndex: 0 };

  while (stores.warehouse && last) {
    const { acceptedAt, roundKey, kafkaOffset, recordIndex } = last;
    const rows: AcceptedRow[] = await stores.warehouse.rows(
      SELECT_STEP,
      { userId, acceptedAt, roundKey, kafkaOffset, recordIndex },
      { timeoutMs: SEARCH_TIMEOUT_MS },
    );

    for (const row of rows) roundKeys.add(row.roundKey);
    yield rows.map((row) => lineOf(row, voids));
    last = rows[ROWS_PER_STEP - 1];
  }
  yield voids.lines();
}

function lineOf(row: AcceptedRow, voids: PlayerVoids): Line {
  const { kind, decimals } = row;
  const common = { ...namesOf(row), accepted_at: formatTime(row.acceptedAt) };
  const reason = row.reason || null;

  if (kind === "score") {
    return {
      type: "score",
      ...common,
      ...scoreFields(row, decimals),
      version: row.version,
      event_id: row.eventId || null,
      void_id: voids.covering(row),
    };
  }
  if (kind === "ban" || kind === "unban") {
    return { type: "round_ban", ...common, banned: kind === "ban", reason };
  }
  return {
    type: "correction",
    ...common,
    action: kind,
    correction_id: row.correctionId || null,
    reason,
    ...(kind === "replace" && scoreFields(row, decimals)),
  };
}
