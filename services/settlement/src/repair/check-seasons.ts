// A season's terms against the standings of its source rounds, in both directions.
import {
  APPLIED_SCORES,
  findIncarnation,
  findRoundByKey,
  FOLD_SOURCES,
  queueTasks,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";
import type { StandingTable } from "@laurel/shared/ranking";
import {
  isErasing,
  moving,
  REPLAY,
  roundsIn,
  Tally,
  type Check,
  type Finding,
  type Scope,
} from "@laurel/shared/repair";
import { hasChangedSince, hasUnpublishedRevision, isFrozen } from "../round/next-step.ts";
import { hasMoved, readState, type RoundState } from "../round/state.ts";
import { owedFolds, type SourceRound } from "../seasons/owed.ts";
import { readSources } from "../seasons/sources.ts";
import { lateWithdrawals } from "../seasons/withdrawals.ts";
import { standingsOf, type Stores } from "../stores.ts";
import { checkLiveSource } from "./check-live.ts";
import { forceRevision } from "./mend-standings.ts";
import { SeasonAudit, type SourceResults } from "./season-audit.ts";

export function checkSeasons(stores: Stores): Check {
  const { ledger } = stores;

  return {
    name: "seasons with their rounds",
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const { round } of roundsIn(ledger, scope, {
        derived: true,
        markedArchived: false,
      })) {
        const source = (await findIncarnation(ledger, round.incarnation))?.source;
        if (source)
          yield* checkSeason(stores, new SeasonAudit(ledger, round, source, advance), scope);
      }
    },
  };
}

async function* checkSeason(
  stores: Stores,
  audit: SeasonAudit,
  { without }: Scope,
): AsyncGenerator<Finding> {
  const { ledger } = stores;
  const { season: round } = audit;
  const state = await readState(ledger, round.key);
  if (!state || isFrozen(state)) return;

  const sources = await readSources(stores, round);
  if (owedFolds(round, sources).length > 0) {
    return yield {
      state: "behind",
      store: "MySQL",
      round,
      what: "settled rounds are not folded in",
      cure: `start settlement, or ${REPLAY}`,
      progress: state.shards.map(({ changedOffset }) => changedOffset).join(),
      mend: () => queueTasks(ledger, FOLD_SOURCES, [round.key]),
    };
  }

  for (const folded of sources) {
    const { sourceKey, version, begun, ended } = folded;
    if (without?.has(sourceKey)) continue;

    const isLive = round.rules.live && version === null && state.revisions.length === 0;
    if (isLive) yield* checkLiveSource(stores, audit, state, sourceKey);
    if (begun !== ended || ended !== version) continue;

    const source = await readState(ledger, sourceKey);
    const isAsFolded = version === FOLD_WITHDRAWN || source?.result?.revision === version;
    if (source?.result && isAsFolded) yield* checkSource(stores, audit, source, folded);
  }
}

async function* checkSource(
  stores: Stores,
  audit: SeasonAudit,
  source: RoundState,
  { sourceKey, ended }: SourceRound,
): AsyncGenerator<Finding> {
  const { ledger, warehouse } = stores;
  const { season: round } = audit;
  const result = source.result!;

  // The check of archived rounds reports one that ClickHouse lacks.
  const held = result.archived ? await warehouse?.heldRevision(source.round) : result;
  if (held?.revision !== result.revision) return;

  const standings =
    ended === FOLD_WITHDRAWN ? undefined : standingsOf(stores, source.round, result);
  const before = await readState(ledger, round.key);
  const { wrong, extra } = await audit.compare(
    source.round,
    standings && resultsIn(standings, result.total),
  );
  if (wrong.count + extra.length === 0) return;

  const names = wrong.count > 0 ? wrong : new Tally(extra.map(({ userId }) => userId));
  const fault =
    wrong.count > 0 ? `wrongly for ${names}` : `for ${names}, who should not count there`;
  const what = `totals count round "${source.round.roundId}" ${fault}`;
  const finding = { state: "differs", store: "MySQL", round, what } as const;

  if (await isErasing(ledger)) {
    yield { ...finding, state: "behind", cure: "let the erasure finish" };
  } else if (await hasEitherMoved(ledger, round, before, source)) {
    yield moving("MySQL", round);
  } else if (hasChangedSince(source.shards, result) || hasUnpublishedRevision(source)) {
    yield { ...finding, state: "behind", cure: "start settlement, or read its log" };
  } else if (wrong.count === 0 && extra.every(({ version }) => version < ended)) {
    const userIds = extra.map(({ userId }) => userId);
    yield {
      ...finding,
      cure: REPLAY,
      mend: () => withdraw(stores, audit, sourceKey, ended, userIds),
    };
  } else if (result.archived) {
    yield { ...finding, cure: "a backup of MySQL" };
  } else {
    // A term gives way only to one of a later revision.
    yield { ...finding, cure: REPLAY, mend: () => forceRevision(stores, source.round) };
  }
}

const PAGE_PLAYERS = 5000;

/** Unlike `pagesOf`, it goes on if the standings are replaced, which is then found to have moved. */
function resultsIn(standings: StandingTable, total: number): SourceResults {
  return {
    async *pages() {
      for (let offset = 0; offset < total; offset += PAGE_PLAYERS) {
        yield standings.range(offset, PAGE_PLAYERS);
      }
    },
    find: (userIds) => standings.find(userIds),
  };
}

/** An erasure that ended during the comparison shows only in the season's own shards. */
async function hasEitherMoved(
  sql: Sql,
  listed: RoundDefinition,
  season: RoundState | undefined,
  source: RoundState,
): Promise<boolean> {
  const now = await findRoundByKey(sql, listed.key);
  if (!season || now?.round.version !== listed.version) return true;

  return (await hasMoved(sql, season)) || hasMoved(sql, source);
}

/** Logs the withdrawals that a fold left out. */
async function withdraw(
  stores: Stores,
  { season }: SeasonAudit,
  source: string,
  version: number,
  userIds: string[],
): Promise<void> {
  await stores.log.append(lateWithdrawals(season, source, version, userIds));
  await waitToCatchUp(stores, APPLIED_SCORES, stores.signal);
}
