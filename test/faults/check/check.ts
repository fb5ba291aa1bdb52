import type { Run } from "../run.ts";
import { checkAuditLog, checkKeys } from "./access.ts";
import { checkIngestInOutages, checkSetbacks } from "./during-faults.ts";
import { checkErasures } from "./erasures.ts";
import { checkPlannedRounds, checkReviews, placeMatches } from "./events.ts";
import { checkLeague } from "./leagues.ts";
import { waitUntilQuiet } from "./quiet.ts";
import { checkRevisions } from "./revisions.ts";
import { checkRewards } from "./rewards.ts";
import { checkSegments } from "./segments.ts";
import { checkStandings } from "./standings.ts";
import { checkStores } from "./stores.ts";
import { checkTeams } from "./teams.ts";
import { checkCalendar, checkViews, readFinalRounds } from "./views.ts";
import { checkVoids } from "./voids.ts";

/** Everything that is wrong, once the faults and the clients have stopped. */
export async function* check(run: Run): AsyncGenerator<string> {
  const endedBefore = Date.now() - 5000;

  yield* await waitUntilQuiet(run, endedBefore).then(
    () => [],
    (error) => [`the system did not come to rest: ${error.message}`],
  );

  const all = await readFinalRounds(run);
  const atRest = all.filter(
    (each) => each.round.boardId !== "scheduled" || each.endsAt < endedBefore,
  );

  yield* checkCalendar(run, all);
  yield* checkPlannedRounds(run);
  yield* placeMatches(run, all);
  yield* checkVoids(run);
  yield* checkStandings(run.history, all);
  yield* checkSegments(run, all);
  yield* checkTeams(run, all);
  yield* checkLeague(run, all);
  yield* checkViews(run, all);
  yield* checkRewards(run, atRest);
  yield* checkRevisions(run, atRest);
  yield* checkReviews(run, atRest);
  yield* checkErasures(run);
  yield* checkKeys(run);
  yield* checkAuditLog(run);
  yield* checkStores(run);
}

/** What went wrong while the faults were under way. */
export function* checkRecord(run: Run): Generator<string> {
  yield* run.http.faults;
  yield* run.sightings.problems;
  yield* checkSetbacks(run);
  if (run.isTimed) yield* checkIngestInOutages(run);
}
