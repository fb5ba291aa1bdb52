// The player's cohorts, and the divisions that they are to be placed in.
import { findIncarnation, readSeats, type Sql, type StoredRound } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  COHORT,
  cohortId,
  divisionOf,
  outcomeOf,
  type Standing,
  type StandingPlaces,
} from "@laurel/shared/ranking";
import { namesOf, type Line, type Subject } from "./subject.ts";

function cohortLine(round: RoundDefinition, cohort: number): Line {
  const league = round.rules.league!;
  return {
    type: "cohort",
    ...namesOf(round),
    division: league.divisions[divisionOf(cohort)],
    cohort_id: cohortId(league, cohort),
    cohort_rank: null,
    outcome: null,
  };
}

/** From a settled round's standings, which outlast its archiving. */
export async function settledCohortLines(
  round: RoundDefinition,
  standing: Standing,
  places: StandingPlaces,
): Promise<Line[]> {
  const { league } = round.rules;
  const place = league && (await places.of([standing], [COHORT]))[0]!.get(COHORT);
  if (!place) return [];

  const cohort = Number(place.name);
  const outcome = outcomeOf(league, cohort, place);
  return [{ ...cohortLine(round, cohort), cohort_rank: place.rank, outcome }];
}

/** From a round that is not archived. The cohort of one who has a standing is listed with that. */
export async function seatLines(
  { stores, userId }: Subject,
  { round, result }: StoredRound,
  isListed: boolean,
): Promise<Line[]> {
  const { league } = round.rules;
  const seat = league && (await readSeats(stores.ledger, round, [userId])).get(userId);
  if (!seat) return [];

  const lines: Line[] = [];
  if (seat.cohort !== undefined && !(result && isListed))
    lines.push(cohortLine(round, seat.cohort));
  if (seat.next) {
    lines.push({
      type: "division",
      ...namesOf(round),
      division: await divisionName(stores.ledger, round.incarnation, seat.next.division),
      assigned: seat.next.assigned !== null,
      missed_rounds: seat.next.missed,
    });
  }
  return lines;
}

/** Divisions that an operator chose between two rounds. */
export async function* assignmentLines({ stores, userId }: Subject): AsyncGenerator<Line[]> {
  const rows = await stores.ledger.rows<{ boardId: string; incarnation: string; division: number }>(
    `SELECT board_id AS boardId, a.incarnation, division FROM league_assignment a
     JOIN board b ON b.incarnation = a.incarnation WHERE user_id = ?`,
    [userId],
  );

  for (const { boardId, incarnation, division } of rows) {
    const name = await divisionName(stores.ledger, incarnation, division);
    const names = { board_id: boardId, round_id: null };
    yield [{ type: "division", ...names, division: name, assigned: true, missed_rounds: 0 }];
  }
}

/** By the board's list, since a round lacks the divisions that were added after it. */
async function divisionName(sql: Sql, incarnation: string, index: number): Promise<string | null> {
  const board = await findIncarnation(sql, incarnation);
  return board?.rules.league?.divisions[index] ?? null;
}
