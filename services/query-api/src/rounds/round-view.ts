import { Problem } from "@laurel/shared/http";
import {
  findBoard,
  findRound,
  LedgerStandings,
  readShards,
  statusOf,
  type RoundStatus,
  type ShardProgress,
  type StoredRound,
} from "@laurel/shared/ledger";
import type { BoardDefinition } from "@laurel/shared/log";
import { archivedTable, rankedOrTable } from "../read/archived-reader.ts";
import { LiveReader } from "../read/live-reader.ts";
import type { RoundReader } from "../read/reader.ts";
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
  settled: RoundReader | undefined;
  reader: RoundReader;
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

  const settled = settledReader(stores, stored);
  const isKeptRanked = stored.result?.archived && shards.every((shard) => shard.ranked);
  const reader = isKeptRanked
    ? rankedOrTable(live, settled!, () => requestRefill(stores, stored.round.key))
    : (settled ?? live);

  return {
    ...stored,
    board,
    status: statusOf(stored),
    shards,
    live,
    settled,
    reader,
    stale: false,
    offsets,
  };
}

function settledReader(stores: Stores, { round, result }: StoredRound): RoundReader | undefined {
  if (!result) return undefined;

  const inLedger = new LedgerStandings(stores.ledger, round, result.storedDraft);
  const table = result.archived
    ? archivedTable(inLedger, () => requireWarehouse(stores).standings(round, result.revision))
    : inLedger;
  return new TableReader(table, round.rules, result.total);
}
