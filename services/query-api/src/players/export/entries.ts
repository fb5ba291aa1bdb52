// What counts for the player in each round that is not archived, from MySQL.
import { roundsToAsk, selectOfPlayer, statusOf, type StoredRound } from "@laurel/shared/ledger";
import { isBanned, shardOf } from "@laurel/shared/ranking";
import { seatLines } from "./leagues.ts";
import { namesOf, scoreFields, type Line, type StoredScore, type Subject } from "./subject.ts";

const SCORE = "round_key AS roundKey, score, subscore, finished_at AS finishedAt, attributes";
const SELECT_ENTRIES = `SELECT ${SCORE}, listed, hidden, ban_stamp AS banStamp FROM round_score`;
const SELECT_EVENTS = `SELECT ${SCORE}, event_id AS eventId FROM round_score_event`;

type EntryRow = StoredScore & {
  roundKey: string;
  listed: number;
  hidden: number | null;
  banStamp: number | null;
};
type EventRow = StoredScore & { roundKey: string; eventId: string };

export async function* entryLines(subject: Subject): AsyncGenerator<Line[]> {
  const { stores, userId } = subject;

  for await (const rounds of roundsToAsk(stores.ledger, userId)) {
    const rows = await selectOfPlayer<EntryRow>(stores.ledger, SELECT_ENTRIES, userId, rounds);
    const entries = await subject.withRounds(rows);
    yield entries
      .filter(([row]) => saysAnything(row))
      .map(([row, stored]) => entryLine(row, stored));

    for (const [{ listed }, stored] of entries) {
      yield await termLines(subject, stored);
      yield await seatLines(subject, stored, listed === 1);
    }
  }
}

/** A row may only mark that a round has heard of the player, as a team round's does of a member. */
function saysAnything({ score, hidden, banStamp }: EntryRow): boolean {
  return score !== null || hidden === 1 || isBanned(banStamp ?? 0);
}

function entryLine(row: EntryRow, stored: StoredRound): Line {
  return {
    type: "entry",
    ...namesOf(stored.round),
    status: statusOf(stored),
    ...scoreFields(row, stored.round.rules.decimals),
    hidden: row.hidden === 1,
    banned: isBanned(row.banStamp ?? 0),
  };
}

/** The parts of a sum. A season's are left out: they are the results of its source rounds. */
async function termLines({ stores, userId }: Subject, { round }: StoredRound): Promise<Line[]> {
  const { keep, derived, decimals } = round.rules;
  if (keep !== "sum" || derived) return [];

  const place = { roundKey: round.key, shard: shardOf(userId, round.rules.shards) };
  const rows = await selectOfPlayer<EventRow>(stores.ledger, SELECT_EVENTS, userId, [place]);
  return rows
    .filter(({ score }) => score !== null)
    .map((row) => ({
      type: "term",
      ...namesOf(round),
      // The total that a correction set has an empty id.
      event_id: row.eventId || null,
      ...scoreFields(row, decimals),
    }));
}
