// Rounds whose scores are not in MySQL: ClickHouse against the published digest and the Top 100.
import { hasTask, KEPT_STANDINGS, LedgerStandings, type RoundResult } from "@laurel/shared/ledger";
import type { Revision, RoundDefinition } from "@laurel/shared/log";
import {
  cohortOfStanding,
  differingPlaces,
  groupingsOf,
  GroupRanker,
  isPseudonym,
  type Standing,
} from "@laurel/shared/ranking";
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
import type { Warehouse } from "@laurel/shared/warehouse";
import { hasMoved, readState, type RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { listsWrongHolders } from "./check-rewards.ts";
import { adoptFromWarehouse, restoreWarehouse, type CopyStandings } from "./mend-archive.ts";
import { PublishedDigest } from "./published-digest.ts";

const PAGE_PLAYERS = 20_000;

interface Reading {
  stores: Stores;
  reach: LogReach;
  copy: CopyStandings;
  advance(count: number): void;
}

export function checkArchive(stores: Stores, copy: CopyStandings): Check {
  const { ledger, log } = stores;

  return {
    name: "archived rounds with their digests",
    isTrusted: true,
    async *run(scope, advance): AsyncGenerator<Finding> {
      const reading = { stores, reach: await LogReach.read(log), copy, advance };

      for await (const { round } of roundsIn(ledger, scope, { frozen: true })) {
        const state = await readState(ledger, round.key);
        const finding = state && (await checkRound(reading, state));
        if (finding) yield (await hasMoved(ledger, state)) ? moving("ClickHouse", round) : finding;
      }
    },
  };
}

async function checkRound(reading: Reading, state: RoundState): Promise<Finding | undefined> {
  const { stores } = reading;
  const { round, revisions, result } = state;
  const { warehouse } = stores;
  const latest = revisions.at(-1);
  const skipped = { state: "skipped", store: "MySQL", round } as const;
  const isHeld = !!warehouse && !!latest && (await holds(warehouse, round, latest, reading));

  if (!isHeld && !result?.archived) {
    return { ...skipped, what: "records are missing from the log, so it will never settle again" };
  }
  if (!warehouse) return { ...skipped, what: "it is archived, and analytics is off" };
  if (!isHeld) return lostRound(reading, state, result!, "a backup of ClickHouse");

  const mend = (): Promise<void> => adoptFromWarehouse(stores, warehouse, state);
  const finding = { state: "differs", store: "MySQL", round, cure: REPLAY, mend } as const;
  if (!result?.archived || result.revision !== latest.revision) {
    return { ...finding, what: `only ClickHouse holds revision ${latest.revision}` };
  }

  const standings = warehouse.standings(round, result.revision);
  if (await listsWrongHolders(stores.ledger, state, standings)) {
    return { ...finding, what: "the list of who holds a tier differs from ClickHouse" };
  }

  const held = await standings.range(0, KEPT_STANDINGS);
  const kept = await new LedgerStandings(stores.ledger, round, result.storedDraft).range(
    0,
    KEPT_STANDINGS,
  );
  const wrong = differingPlaces(held, kept);
  if (wrong.length === 0) return undefined;

  const what = `the Top 100 differs from ClickHouse for ${new Tally(wrong)}`;
  if (await isErasing(stores.ledger)) {
    return { state: "behind", store: "ClickHouse", round, what, cure: "let the erasure finish" };
  }

  const missedErasure = kept.some(
    ({ userId, position }) =>
      isPseudonym(userId) && !isPseudonym(held[position - 1]?.userId ?? userId),
  );
  return missedErasure
    ? lostRound(reading, state, result, "laurel erase, again")
    : { ...finding, what };
}

/** Whether ClickHouse has every standing of the revision, and no other. */
async function holds(
  warehouse: Warehouse,
  round: RoundDefinition,
  revision: Revision,
  { advance }: Reading,
): Promise<boolean> {
  if ((await warehouse.heldRevision(round))?.revision !== revision.revision) return false;

  const table = warehouse.standings(round, revision.revision);
  const digest = new PublishedDigest(revision);

  // The digest does not cover places in groups, but they follow from the ranks that it does.
  const groups = new GroupRanker(round.rules);
  const isMisplaced = (standing: Standing): boolean => {
    const entry = { ...standing, cohort: cohortOfStanding(round.rules, standing) };
    return groups.place(entry, standing.rank) !== standing.groupPlaces;
  };

  for (let offset = 0; offset <= revision.total; offset += PAGE_PLAYERS) {
    const page = await table.range(offset, PAGE_PLAYERS);
    if (page.some(({ position }, index) => position !== offset + index + 1)) return false;
    if (groupingsOf(round.rules).length > 0 && page.some(isMisplaced)) return false;

    digest.add(page);
    advance(page.length);
  }
  return digest.matches();
}

async function lostRound(
  { stores, reach, copy, advance }: Reading,
  state: RoundState,
  result: RoundResult,
  lastResort: string,
): Promise<Finding> {
  const { ledger } = stores;
  const { round } = state;
  const what = `the standings of archived revision ${result.revision} are missing or wrong`;
  const finding = { state: "differs", store: "ClickHouse", round, what, cure: REPLAY } as const;

  if (await hasTask(ledger, ["sync"], round.key)) {
    return { ...finding, state: "behind", cure: "start analytics-sync, or read its log" };
  }
  if (reach.holdsAll(round)) {
    return { ...finding, mend: () => restoreWarehouse(stores, state, copy, advance) };
  }
  if (result.total > KEPT_STANDINGS) return { ...finding, cure: lastResort };
  return { ...finding, mend: () => copy(round, result) };
}
