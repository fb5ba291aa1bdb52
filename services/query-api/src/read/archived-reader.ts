import { KEPT_STANDINGS } from "@laurel/shared/ledger";
import type { StandingTable } from "@laurel/shared/ranking";
import { NotWholeError } from "@laurel/shared/rank-store";
import { StoreError } from "@laurel/shared/runtime";
import type { RoundReader } from "./reader.ts";

/** An archived round's standings: the Top 100 from MySQL, and the rest from ClickHouse. */
export function archivedTable(top: StandingTable, warehouse: () => StandingTable): StandingTable {
  return {
    range: async (offset, limit) =>
      (offset + limit <= KEPT_STANDINGS ? top : warehouse()).range(offset, limit),
    find: async (userIds) => warehouse().find(userIds),
    at: async (positions) =>
      (positions.every((position) => position <= KEPT_STANDINGS) ? top : warehouse()).at(positions),
    rangeIn: async (group, offset, limit) => warehouse().rangeIn(group, offset, limit),
    groupSizes: async (grouping, names) => warehouse().groupSizes(grouping, names),
  };
}

/** Prefers the ranking store, where a board keeps its archived rounds, but does not depend on it. */
export function rankedOrTable(
  ranked: RoundReader,
  table: RoundReader,
  onNotWhole: () => void,
): RoundReader {
  const read = <T>(ask: (reader: RoundReader) => Promise<T>): Promise<T> =>
    ask(ranked).catch((error: unknown) => {
      if (error instanceof NotWholeError) onNotWhole();
      else if (!(error instanceof StoreError)) throw error;
      return ask(table);
    });

  return {
    page: (start, limit) => read((reader) => reader.page(start, limit)),
    around: (userId, radius) => read((reader) => reader.around(userId, radius)),
    find: (userIds) => read((reader) => reader.find(userIds)),
    attributesOf: (userId) => table.attributesOf(userId),
    within: (group) => rankedOrTable(ranked.within(group), table.within(group), onNotWhole),
    placesOf: (entries, groupings) => read((reader) => reader.placesOf(entries, groupings)),
    groupNameOf: (userId, grouping) => read((reader) => reader.groupNameOf(userId, grouping)),
    groupSizes: (grouping) => read((reader) => reader.groupSizes(grouping)),
  };
}
