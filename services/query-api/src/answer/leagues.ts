// The routes of a league: a player's cohort, and the sizes of the divisions.
import { invalidField, routes, type DivisionList } from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { isPlacing } from "@laurel/shared/ledger";
import {
  COHORT,
  cohortId,
  divisionOf,
  divisionToJoin,
  shardOf,
  type LeagueRules,
} from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { openRound } from "../rounds/open-round.ts";
import { withinGroup, type RoundView } from "../rounds/round-view.ts";
import { askedOfList, readDetails, type Asked } from "./details.ts";
import { costlyReads, describe, weightOf, type Sources } from "./entries.ts";
import { entriesJson, headerJson, pageJson } from "./json.ts";

/** A player's cohort and its division or, before they are placed, where they would go. */
interface Placing {
  cohort?: number;
  division?: number;
}

export function addLeagueRoutes(app: FastifyInstance, sources: Sources): void {
  addRoute(app, routes.getCohort, async (call) => {
    const { followed, view: opened } = await openRound(sources.rounds, call);
    const { cohortSize } = leagueOf(opened);
    const asked = askedOfList(opened, call.query.fields, call.caller.kind === "key");
    asked.ofLeague = ["outcome"];

    return costlyReads.run(async () => {
      const [, json] = await followed.read(opened, async (reader, view) => {
        const name = await reader.groupNameOf(call.params.user_id, COHORT);
        const placing =
          name === null ? await placingOfUnranked(view, call.params.user_id) : inCohort(+name);
        return cohortJson(sources, view, placing, asked);
      });

      describe(call);
      return json;
    }, weightOf(cohortSize));
  });

  addRoute(app, routes.listDivisions, async (call) => {
    const { view } = await openRound(sources.rounds, { ...call, query: {} });
    const list = divisionsOf(view);

    describe(call);
    return list;
  });
}

function leagueOf({ round }: RoundView): LeagueRules {
  if (round.rules.league) return round.rules.league;

  throw invalidField(
    "round_id",
    "names a round that was not made as a league's, so has no cohorts",
  );
}

function inCohort(cohort: number): Placing {
  return { cohort, division: divisionOf(cohort) };
}

/** Only MySQL knows of a player who is hidden, is waiting, or has not played. */
async function placingOfUnranked(view: RoundView, userId: string): Promise<Placing> {
  const shard = view.shards[shardOf(userId, view.round.rules.shards)];
  if (!shard || shard.frozen) return {};

  const { cohort, next } = (await view.live.seatOf(userId)) ?? {};
  if (cohort !== undefined) return inCohort(cohort);

  const isKnown = isPlacing(shard) || next !== undefined;
  return isKnown ? { division: divisionToJoin(leagueOf(view), next) } : {};
}

async function cohortJson(
  { profiles }: Sources,
  whole: RoundView,
  { cohort, division }: Placing,
  asked: Asked,
): Promise<string> {
  const league = leagueOf(whole);
  const names =
    `"division":${JSON.stringify(division === undefined ? null : league.divisions[division])},` +
    `"cohort_id":${JSON.stringify(cohort === undefined ? null : cohortId(league, cohort))}`;
  if (cohort === undefined) return pageJson(`${headerJson(whole, 0)},${names}`, [], null);

  const view = withinGroup(whole, { grouping: COHORT, name: String(cohort) });
  const page = await view.reader.page({ offset: 0 }, league.cohortSize);
  const items = entriesJson(
    view,
    page,
    await readDetails(view, page, asked, profiles),
    asked.fields,
  );
  return pageJson(`${headerJson(view, page.total)},${names}`, items, null);
}

function divisionsOf(view: RoundView): DivisionList {
  const { round, shards } = view;
  const { divisions, cohortSize } = leagueOf(view);

  const items = divisions.map((division, index) => {
    const seats = shards.map(({ league }) => league?.seated[index] ?? 0);
    return {
      division,
      players: seats.reduce((sum, taken) => sum + taken, 0),
      cohorts: seats.reduce((sum, taken) => sum + Math.ceil(taken / cohortSize), 0),
    };
  });
  const placing = shards.length > 0 && shards.every(isPlacing);
  return { board_id: round.boardId, round_id: round.roundId, placing, items };
}
