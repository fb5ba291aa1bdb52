// The player's place and reward in each settled round, whether in MySQL or archived.
import { formatTime } from "@laurel/shared/contracts";
import {
  findRoundByKey,
  LedgerStandings,
  ROUNDS_PER_STEP,
  type StoredRound,
} from "@laurel/shared/ledger";
import { StandingPlaces } from "@laurel/shared/ranking";
import { chunksOf } from "@laurel/shared/runtime";
import { readHistory, type HistoryPlace } from "../../history/merge.ts";
import { historySources } from "../../history/sources.ts";
import { requireWarehouse } from "../../stores.ts";
import { settledCohortLines } from "./leagues.ts";
import { namesOf, scoreFields, type Line, type Subject } from "./subject.ts";

/** Latest first. */
export async function* resultLines(subject: Subject): AsyncGenerator<Line[]> {
  const sources = historySources(subject.stores);
  const request = { userId: subject.userId, limit: ROUNDS_PER_STEP };
  let before: HistoryPlace | undefined;

  do {
    const history = await readHistory(sources, { ...request, before });
    for (const [, stored] of await subject.withRounds(history))
      yield await linesOf(subject, stored);

    const last = history[ROUNDS_PER_STEP - 1];
    before = last && { endsAt: last.endsAt, roundKey: last.roundKey };
  } while (before);
}

async function linesOf(subject: Subject, stored: StoredRound): Promise<Line[]> {
  const { round, result } = stored;
  if (!result) return [];

  const standings = result.archived
    ? requireWarehouse(subject.stores).standings(round, result.revision)
    : new LedgerStandings(subject.stores.ledger, round, result.storedDraft);
  const [standing] = await standings.find([subject.userId]);
  if (!standing) {
    // A revision or archiving may have moved the standings since the round was read.
    const now = await findRoundByKey(subject.stores.ledger, round.key);
    const isSame =
      now?.result?.storedDraft === result.storedDraft && now.result.archived === result.archived;
    return now && !isSame ? linesOf(subject, now) : [];
  }

  const revision = { ...namesOf(round), revision: result.revision };
  const places = new StandingPlaces(standings, round.rules, result.total);
  const [tier = null] = await places.tiersOf([standing], result.rewards);
  const prize = result.rewards.find((each) => each.tier === tier)?.prize;
  return [
    {
      type: "result",
      ...revision,
      ends_at: formatTime(round.endsAt!),
      rank: standing.rank,
      total: result.total,
      ...scoreFields(standing, round.rules.decimals),
    },
    ...(await settledCohortLines(round, standing, places)),
    ...(tier === null
      ? []
      : [{ type: "reward", ...revision, tier, prize: prize && JSON.parse(prize) }]),
  ];
}

/** The rounds whose latest revision took a tier away. It must follow the sections that find rounds. */
export async function* lostRewardLines(subject: Subject): AsyncGenerator<Line[]> {
  const { stores, userId, roundKeys } = subject;

  for (const keys of chunksOf([...roundKeys], ROUNDS_PER_STEP)) {
    const rows = await stores.ledger.rows<{ roundKey: string; revision: number }>(
      `SELECT r.round_key AS roundKey, r.revision FROM round_result r
       JOIN round_lost_reward l ON l.round_key = r.round_key AND l.draft = r.draft
       WHERE r.round_key IN (?) AND l.user_id = ?`,
      [keys, userId],
    );
    yield (await subject.withRounds(rows)).map(([{ revision }, { round }]) => ({
      type: "reward",
      ...namesOf(round),
      revision,
      tier: null,
    }));
  }
}
