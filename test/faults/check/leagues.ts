// The contract's rules for a league. Which cohort a player joins depends on the log's order, which
// the clients do not know, so they check what must hold in any order.
import { groupBy } from "@laurel/shared/runtime";
import { LEAGUE, LEAGUE_BOARD } from "../clients/boards.ts";
import { isPseudonym } from "../clients/history.ts";
import { STARTING_DIVISIONS } from "../clients/league.ts";
import type { Run } from "../run.ts";
import type { FinalRound } from "./round-model.ts";

interface Seated {
  user_id: string;
  tier: string | null;
  division: string | null;
  cohort_id: string | null;
  cohort_rank: number;
  outcome: string;
}

const FIELDS = "user_id,tier,division,cohort_id,cohort_rank,outcome";
const MOVES = { promote: 1, stay: 0, relegate: -1 };
const TOP = LEAGUE.divisions.length - 1;

export async function* checkLeague(run: Run, all: FinalRound[]): AsyncGenerator<string> {
  const rounds = all
    .filter(({ round }) => round.boardId === LEAGUE_BOARD)
    .sort((a, b) => a.startsAt - b.startsAt);
  /** By player: the divisions that they may be placed in next. */
  const allowed = new Map([...STARTING_DIVISIONS].map(([id, division]) => [id, [division]]));

  for (const final of rounds) {
    const { round, revision } = final;
    const seated: Seated[] = await run.http.list(
      `${round.leaderboardPath}/entries?fields=${FIELDS}`,
      1000,
    );
    yield* checkCohorts(final, seated);
    if (revision > 0) yield* await checkPaid(run, final, seated);
    yield* await checkFilling(run, final);

    const ranked = new Map(seated.map((each) => [each.user_id, each]));
    for (const userId of new Set([...ranked.keys(), ...round.steps.keys()])) {
      const own = ranked.get(userId);
      const seen = round.cohortsSeen.get(userId);
      const before = allowed.get(userId) ?? [0];
      const division = own && LEAGUE.divisions.indexOf(own.division!);

      if (own && !isPseudonym(userId) && !before.includes(division!)) {
        yield `${round.name}: ${userId} is in division ${division}, not ${before.join(" or ")}`;
      }
      if (own && seen && seen !== own.cohort_id) {
        yield `${round.name}: ${userId} was seen in ${seen}, and is in ${own.cohort_id}`;
      }

      // Whoever was placed in the next round before a revision went by an earlier outcome.
      const moves = revision > 1 ? [-1, 0, 1] : [own ? MOVES[own.outcome] : 0];
      // So did one whom a correction brought in, who may have missed this round until then.
      const mayBeLate = round.steps.get(userId)?.some(({ kind }) => kind === "replace");
      const starts = own && !mayBeLate ? [division!] : before;
      const after = starts.flatMap((from) => moves.map((by) => from + by));
      allowed.set(
        userId,
        [...new Set(after)].filter((each) => each >= 0 && each <= TOP),
      );
    }
  }
  yield* checkNextPlaces(run, rounds);
}

function* checkCohorts({ round }: FinalRound, seated: Seated[]): Generator<string> {
  for (const [cohortId, members] of groupBy(seated, ({ cohort_id }) => cohort_id)) {
    const name = `${round.name}: cohort ${cohortId}`;
    if (cohortId === null) yield `${round.name}: ${members[0]!.user_id} was never placed`;
    if (members.length > LEAGUE.cohort_size) yield `${name} is over its size`;

    const { division } = members[0]!;
    const expected = members.map((_, index) => {
      const tier = index === 0 && division !== LEAGUE.divisions[0] ? `${division} cup` : null;
      return [division, index + 1, outcomeAt(division!, index, members.length), tier];
    });
    const actual = members.map((each) => [
      each.division,
      each.cohort_rank,
      each.outcome,
      each.tier,
    ]);
    if (actual.join() !== expected.join()) yield `${name} has ${actual}, not ${expected}`;
  }
}

function outcomeAt(division: string, index: number, players: number): string {
  const { divisions, cohort_size, promote, relegate } = LEAGUE;
  if (division !== divisions[TOP] && index * cohort_size < promote * players) return "promote";

  const isLast = (players - index) * cohort_size <= relegate * players;
  return division !== divisions[0] && isLast ? "relegate" : "stay";
}

async function checkPaid(
  { http }: Run,
  { round }: FinalRound,
  seated: Seated[],
): Promise<string[]> {
  const holders = (list: Pick<Seated, "user_id" | "tier">[]) =>
    list
      .filter(({ tier }) => tier !== null)
      .map(({ user_id, tier }) => `${user_id} ${tier}`)
      .join();

  const paid = holders(await http.list(`${round.leaderboardPath}/rewards`));
  const earned = holders(seated.filter(({ user_id }) => !isPseudonym(user_id)));
  return paid === earned ? [] : [`${round.name}: the rewards do not follow from the cohorts`];
}

/** No player has taken two seats, as one would whose record was applied twice. */
async function checkFilling({ http }: Run, { round }: FinalRound): Promise<string[]> {
  const { items } = await http.get(`${round.leaderboardPath}/divisions`);
  const seats = items.reduce((sum, { players }) => sum + players, 0);
  return seats > round.steps.size ? [`${round.name}: more seats are taken than players came`] : [];
}

/** Those whom the open round has not placed go by the last revision of the round before. */
async function* checkNextPlaces({ http }: Run, rounds: FinalRound[]): AsyncGenerator<string> {
  const [before, last] = rounds.slice(-2);
  if (!last || before!.revision === 0) return;

  const path = `${before!.round.leaderboardPath}/entries?fields=${FIELDS}`;
  for (const { user_id, division, outcome } of await http.list(path, 1000)) {
    if (isPseudonym(user_id) || last.round.steps.has(user_id)) continue;

    const earned = LEAGUE.divisions[LEAGUE.divisions.indexOf(division) + MOVES[outcome]];
    const page = await http.get(`${last.round.leaderboardPath}/users/${user_id}/cohort`);
    if (page.division !== earned) {
      yield `${last.round.name}: ${user_id} would go to ${page.division}, not ${earned}`;
    }
  }
}
