// MySQL's scores against the published revision, its standings and the players' history.
import { isDeepStrictEqual } from "node:util";
import { LedgerStandings, queueTasks, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { differingPlaces, type Standing } from "@laurel/shared/ranking";
import {
  isErasing,
  LogReach,
  moving,
  REPLAY,
  roundsIn,
  Tally,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { chunksOf } from "@laurel/shared/runtime";
import {
  hasAllRecords,
  hasChangedSince,
  hasUnpublishedRevision,
  isFrozen,
} from "../round/next-step.ts";
import { hasMoved, readState, type RoundState } from "../round/state.ts";
import { foldStatus } from "../seasons/owed.ts";
import { readSources } from "../seasons/sources.ts";
import { GroupLists } from "../settle/group-lists.ts";
import { rankRound, ShardsMoved } from "../settle/write-draft.ts";
import type { Stores } from "../stores.ts";
import { sortByUserId } from "../tables/bulk.ts";
import { Checksum } from "../tables/checksum.ts";
import { addToChecksum, readGroupChecksum } from "../tables/group-store.ts";
import { listsWrongHolders, wrongLostRewards } from "./check-rewards.ts";
import { forceRevision, rewriteStandings } from "./mend-standings.ts";
import { PublishedDigest } from "./published-digest.ts";
import type { Renamings } from "./renamings.ts";

const HISTORY_AT_ONCE = 100_000;
const HISTORY_PAGE = 2500;

interface Reading {
  stores: Stores;
  reach: LogReach;
  renamings: Map<string, Renamings>;
  advance(count: number): void;
}

export function checkStandings(stores: Stores, renamings: Map<string, Renamings>): Check {
  const { ledger, log } = stores;

  return {
    name: "standings and history with the scores",
    isTrusted: true,
    async *run(scope, advance): AsyncGenerator<Finding> {
      const reading = { stores, reach: await LogReach.read(log), renamings, advance };

      for await (const { round } of roundsIn(ledger, scope, {
        phases: ["closed"],
        archived: false,
      })) {
        const state = await readState(ledger, round.key);
        if (!state || isFrozen(state)) continue;

        const finding = await checkRound(reading, state).catch((error: unknown) => {
          if (!(error instanceof ShardsMoved)) throw error;
          return moving("MySQL", round);
        });
        if (finding) yield (await hasMoved(ledger, state)) ? moving("MySQL", round) : finding;
      }
    },
  };
}

async function checkRound(reading: Reading, state: RoundState): Promise<Finding | undefined> {
  const { stores } = reading;
  const { round, shards, revisions, result } = state;
  const latest = revisions.at(-1);
  if (!latest || !hasAllRecords(state) || hasChangedSince(shards, latest)) {
    return owedRevision(stores, round, revisions.length + 1);
  }

  const isPublished = !hasUnpublishedRevision(state);
  if (!isPublished && (await writtenSoFar(stores.ledger, round)) > 0) {
    return owedRevision(stores, round, latest.revision);
  }

  const { isAsPublished, standings, history, hasWrongGroups } = await compare(reading, state);
  if (!isAsPublished) return wrongRevision(reading, round, latest.revision);
  if (!isPublished) return owedRevision(stores, round, latest.revision);

  // These follow from the standings, so with those wrong they would only be an effect.
  const areRight = standings.count + history.count === 0 && !hasWrongGroups;
  const table = new LedgerStandings(stores.ledger, round, result!.storedDraft);
  const hasWrongHolders = areRight && (await listsWrongHolders(stores.ledger, state, table));
  const lost = areRight ? await wrongLostRewards(stores.ledger, state) : new Tally();
  if (lost.count > 0 && (await isErasing(stores.ledger))) {
    const what = `lost rewards differ for ${lost}`;
    return { state: "behind", store: "MySQL", round, what, cure: "let the erasure finish" };
  }

  const faults = [
    !isDeepStrictEqual(result, { ...result, ...latest }) && "the result is not the last revision",
    standings.count > 0 && `standings differ from the scores for ${standings}`,
    history.count > 0 && `history differs from the scores for ${history}`,
    hasWrongGroups && "the groups' members differ from the scores",
    hasWrongHolders && "the list of who holds a tier differs from the standings",
    lost.count > 0 && `lost rewards differ from the standings for ${lost}`,
  ].filter(Boolean);
  if (faults.length === 0) return undefined;

  const mend = (): Promise<void> => rewriteStandings(stores, state);
  return { state: "differs", store: "MySQL", round, what: faults.join("; "), cure: REPLAY, mend };
}

async function compare(
  { stores, renamings, advance }: Reading,
  { round, shards, revisions, result }: RoundState,
): Promise<{ isAsPublished: boolean; standings: Tally; history: Tally; hasWrongGroups: boolean }> {
  const digest = new PublishedDigest(revisions.at(-1)!, renamings.get(round.key));
  const draft = result?.storedDraft ?? 0;
  const table = new LedgerStandings(stores.ledger, round, draft);
  const [standings, history] = [new Tally(), new Tally()];
  const groups = new GroupLists(round.rules);
  const checksum = new Checksum();
  let total = 0;

  // In the order of ids, since history is stored so and may be far larger than MySQL's memory.
  const unchecked: Standing[] = [];
  const checkHistory = async (): Promise<void> => {
    for (const some of chunksOf(sortByUserId(unchecked.splice(0)), HISTORY_PAGE)) {
      for (const userId of await wrongHistory(stores.ledger, round, draft, some))
        history.add(userId);
    }
  };

  for await (const page of rankRound(stores, round, shards)) {
    digest.add(page);
    for (const userId of differingPlaces(page, await table.range(total, page.length))) {
      standings.add(userId);
    }
    if (unchecked.push(...page) >= HISTORY_AT_ONCE) await checkHistory();
    addToChecksum(checksum, groups.add(page));
    total += page.length;
    advance(page.length);
  }
  await checkHistory();
  for (const { userId } of await table.range(total, 100)) standings.add(userId);
  for (const rows of groups.finish()) addToChecksum(checksum, rows);

  const hasWrongGroups =
    checksum.value !== (await readGroupChecksum(stores.ledger, round.key, draft));
  return { isAsPublished: digest.matches(), standings, history, hasWrongGroups };
}

async function wrongHistory(
  sql: Sql,
  round: RoundDefinition,
  draft: number,
  standings: Standing[],
): Promise<string[]> {
  const rows = await sql.rows<Pick<Standing, "userId" | "position" | "rank" | "score">>(
    `SELECT user_id AS userId, position, final_rank AS \`rank\`, score FROM user_score_history
     WHERE user_id IN (?) AND ends_at = ? AND round_key = ? AND draft = ?`,
    [standings.map(({ userId }) => userId), round.endsAt, round.key, draft],
  );
  const stored = new Map(rows.map((row) => [row.userId, row]));

  return standings
    .filter(({ userId, position, rank, score }) => {
      const row = stored.get(userId);
      return row?.position !== position || row.rank !== rank || row.score !== score;
    })
    .map(({ userId }) => userId);
}

/** The scores are known to be right only if the log holds them all. */
function wrongRevision(
  { stores, reach }: Reading,
  round: RoundDefinition,
  number: number,
): Finding {
  const what = `the scores do not give the digest of revision ${number}`;
  const finding = { state: "differs", store: "MySQL", round, what } as const;
  if (!reach.holdsAll(round)) return { ...finding, cure: "laurel correct, or a backup of MySQL" };

  return { ...finding, cure: REPLAY, mend: () => forceRevision(stores, round) };
}

async function owedRevision(
  stores: Stores,
  round: RoundDefinition,
  number: number,
): Promise<Finding | undefined> {
  // A season rightly waits for as long as one of its rounds has not settled.
  const { ledger } = stores;
  const sources = await readSources(stores, round);
  if (sources.some((source) => foldStatus(round, source) === "awaited")) return undefined;

  return {
    state: "behind",
    store: "MySQL",
    round,
    what: `revision ${number} is due and not published`,
    cure: `start settlement and the round service, or ${REPLAY}`,
    progress: await writtenSoFar(ledger, round),
    mend: () => queueTasks(ledger, "settle", [round.key]),
  };
}

async function writtenSoFar(sql: Sql, round: RoundDefinition): Promise<number> {
  const [row] = await sql.rows<{ written: number | null }>(
    `SELECT MAX((SELECT MAX(position) FROM round_standing s
       WHERE s.round_key = d.round_key AND s.draft = d.draft)) AS written
     FROM round_draft d WHERE round_key = ? AND state = 'writing'`,
    [round.key],
  );
  return row?.written ?? 0;
}
