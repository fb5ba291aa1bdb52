// Each term of a season's totals against the standings of the round that it came from.
import { findIncarnation, queueTasks, readShards } from "@laurel/shared/ledger";
import { FOLD_WITHDRAWN, type RoundDefinition } from "@laurel/shared/log";
import { isPseudonym, shardOf, type Standing } from "@laurel/shared/ranking";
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
import { upTo } from "@laurel/shared/runtime";
import { readEvents } from "../apply/event-store.ts";
import { owedTo } from "../seasons/fill.ts";
import { readFolds } from "../seasons/fold-store.ts";
import { hasChangedSince } from "../settle/settle.ts";
import { standingsOf, type Stores } from "../stores.ts";
import { forceRevision } from "./mend-standings.ts";
import { hasMoved, readState, type FullState } from "./round-state.ts";

const PAGE_PLAYERS = 5000;

interface Season {
  stores: Stores;
  round: RoundDefinition;
  points: number[] | null;
  advance(count: number): void;
}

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
        if (source) yield* checkSeason({ stores, round, points: source.points, advance }, scope);
      }
    },
  };
}

async function* checkSeason(season: Season, { without }: Scope): AsyncGenerator<Finding> {
  const { ledger } = season.stores;
  const { round } = season;
  const shards = await readShards(ledger, round.key);
  if (shards.some(({ frozen }) => frozen)) return;

  const owed = (await owedTo(ledger, round)).filter(({ version }) => version !== null);
  if (owed.length > 0) {
    return yield {
      state: "behind",
      store: "MySQL",
      round,
      what: "settled rounds are not folded in",
      cure: `start settlement, or ${REPLAY}`,
      progress: shards.map(({ changedOffset }) => changedOffset).join(),
      mend: () => queueTasks(ledger, "fill", [round.key]),
    };
  }

  for (const [sourceKey, { begun, ended }] of await readFolds(ledger, round)) {
    if (begun !== ended || ended === FOLD_WITHDRAWN || without?.has(sourceKey)) continue;

    const source = await readState(ledger, sourceKey);
    if (source?.result?.revision === ended) yield* checkSource(season, source);
  }
}

async function* checkSource(season: Season, source: FullState): AsyncGenerator<Finding> {
  const { stores, round, advance } = season;
  const { ledger, warehouse } = stores;
  const result = source.result!;
  // The check of archived rounds reports one that ClickHouse lacks.
  const held = result.archived ? await warehouse?.heldRevision(source.round) : result;
  if (held?.revision !== result.revision) return;

  const standings = standingsOf(stores, source.round, result);
  const wrong = new Tally();
  for (let offset = 0; offset < result.total; offset += PAGE_PLAYERS) {
    const page = await standings.range(offset, PAGE_PLAYERS);
    for (const userId of await wrongTerms(season, source.round, page)) wrong.add(userId);
    advance(page.length);
  }
  if (wrong.count === 0) return;

  const what = `totals count round "${source.round.roundId}" wrongly for ${wrong}`;
  const finding = { state: "differs", store: "MySQL", round, what } as const;
  const now = await readState(ledger, round.key);

  if (await isErasing(ledger))
    yield { ...finding, state: "behind", cure: "let the erasure finish" };
  else if (now?.round.version !== round.version || (await hasMoved(ledger, source))) {
    yield moving("MySQL", round);
  } else if (hasChangedSince(source.shards, result) || source.revisions.length > result.revision) {
    yield { ...finding, state: "behind", cure: "start settlement, or read its log" };
  } else if (result.archived) yield { ...finding, cure: "a backup of MySQL" };
  else yield { ...finding, cure: REPLAY, mend: () => forceRevision(stores, source.round) };
}

async function wrongTerms(
  { stores, round, points }: Season,
  source: RoundDefinition,
  page: Standing[],
): Promise<string[]> {
  const standings = page.filter(({ userId }) => !isPseudonym(userId));
  const shards = upTo(round.rules.shards).map((shard) => ({ roundKey: round.key, shard }));
  const events = await readEvents(
    stores.ledger,
    standings.map(({ userId }) => {
      return { shard: shards[shardOf(userId, shards.length)]!, userId, eventId: source.key };
    }),
  );

  return standings
    .filter(({ userId, rank, score, finishedAt }) => {
      const [event] = events.get(round.key + userId) ?? [];
      const term = points ? (points[rank - 1] ?? 0) : score;
      return !event || event.withdrawn || event.score !== term || event.finishedAt !== finishedAt;
    })
    .map(({ userId }) => userId);
}
