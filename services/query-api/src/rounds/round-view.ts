import { Problem } from "@laurel/shared/http";
import {
  findBoard,
  findRound,
  LedgerStandings,
  readShards,
  selectRounds,
  statusOf,
  type RoundStatus,
  type ShardProgress,
  type StoredRound,
} from "@laurel/shared/ledger";
import type { BoardDefinition, Receipt, RoundDefinition } from "@laurel/shared/log";
import { isAttributeValue, type Group } from "@laurel/shared/ranking";
import { archivedTable, rankedOrTable } from "../read/archived-reader.ts";
import { LiveReader } from "../read/live-reader.ts";
import { EMPTY_ROUND, type RoundReader } from "../read/reader.ts";
import { TableReader } from "../read/table-reader.ts";
import { requireWarehouse, type Stores } from "../stores.ts";
import { leastOffset, trackOffsets, type TrackedOffsets } from "./offsets.ts";
import { requestRefill } from "./refill-request.ts";

/** What MySQL said of a round at one moment, and where to read that round. */
export interface RoundView extends StoredRound {
  board: BoardDefinition;
  status: RoundStatus;
  shards: ShardProgress[];
  live: LiveReader;
  /** The published standings, never from the ranking store. Undefined until the round settles. */
  settled: TableReader | undefined;
  /** Changes whenever those standings do. */
  settledEdition: string;
  reader: RoundReader;
  /** A write that the caller has waited for, and so must be shown. */
  receipt?: Receipt;
  /** If set, `reader` answers as if the round held only this group. */
  group?: Group;
  /** The standings of the board's settled round that ended last before this one. */
  previous(): Promise<TableReader | undefined>;
  /** MySQL could not be asked again, so the round may have moved on. */
  stale: boolean;
  offsets: TrackedOffsets;
}

export function boardNotFound(boardId: string): Problem {
  return new Problem(
    "board_not_found",
    `There is no board "${boardId}". Check the id, or create it.`,
  );
}

/** A 404 for a round. It remembers the board, since a caller with no key may learn of it only if that is public. */
export class RoundNotFound extends Problem {
  constructor(
    readonly board: BoardDefinition,
    name: string,
  ) {
    super(
      "round_not_found",
      `Board "${board.boardId}" has no round "${name}". List its rounds to find one.`,
    );
  }
}

export async function loadView(
  stores: Stores,
  boardId: string,
  name: string,
  last: RoundView | undefined,
): Promise<RoundView> {
  const board = await findBoard(stores.ledger, boardId);
  if (!board) throw boardNotFound(boardId);

  const stored = await findRound(stores.ledger, board.incarnation, name);
  if (!stored) throw new RoundNotFound(board, name);

  const shards = await readShards(stores.ledger, stored.round.key);
  // A scheduled round's rules may still change.
  const same =
    last?.round.key === stored.round.key && last.round.phase !== "scheduled" ? last : undefined;

  const offsets = trackOffsets(shards, same?.offsets, performance.now());
  const live = same?.live ?? new LiveReader(stores, stored.round);
  live.shards.minOffsets = shards.map((shard) => leastOffset(shard, offsets.relied[shard.shard]));

  // A reader remembers the totals of the groups that it has met.
  const isSameTable =
    same?.result?.storedDraft === stored.result?.storedDraft &&
    same?.result?.archived === stored.result?.archived;
  const settled = same && isSameTable ? same.settled : settledReader(stores, stored);
  const isKeptRanked = stored.result?.archived && shards.every((shard) => shard.ranked);
  const reader = isKeptRanked
    ? rankedOrTable(live, settled!, () => requestRefill(stores, stored.round.key))
    : (settled ?? live);
  let previous: Promise<TableReader | undefined> | undefined;

  return {
    ...stored,
    board,
    status: statusOf(stored),
    shards,
    live,
    settled,
    settledEdition: [
      stored.result?.storedDraft,
      ...shards.map((shard) => shard.erasedOffset),
    ].join(),
    reader,
    previous: () => (previous ??= previousReader(stores, stored.round)),
    stale: false,
    offsets,
  };
}

export function withinGroup(view: RoundView, group: Group | undefined): RoundView {
  if (!group) return view;

  // Such a name is in no store, and some would take it for "in no group".
  const reader = isAttributeValue(group.name) ? view.reader.within(group) : EMPTY_ROUND;
  return { ...view, group, reader };
}

async function previousReader(
  stores: Stores,
  { incarnation, endsAt }: RoundDefinition,
): Promise<TableReader | undefined> {
  const [previous] = await selectRounds(stores.ledger, {
    settledOn: incarnation,
    resultEndsBefore: endsAt ?? undefined,
    order: "latest result",
    limit: 1,
  });
  return previous && settledReader(stores, previous);
}

function settledReader(stores: Stores, { round, result }: StoredRound): TableReader | undefined {
  if (!result) return undefined;

  const inLedger = new LedgerStandings(stores.ledger, round, result.storedDraft);
  const table = result.archived
    ? archivedTable(inLedger, () => requireWarehouse(stores).standings(round, result.revision))
    : inLedger;
  return new TableReader(table, round.rules, result.total);
}
