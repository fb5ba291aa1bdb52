import { upTo } from "@laurel/shared/runtime";
import { BenchRound } from "../../round.ts";
import type { BenchSystem } from "../../system.ts";

export const SOURCE = "match";

/** A board, and three seasons of it that have no end yet. */
export async function openSeasons(system: BenchSystem): Promise<BenchRound[]> {
  await system.laurel.boards.put(SOURCE, {});
  const points = upTo(100).map((place) => 100 - place);

  return Promise.all(
    [{ aggregate: "sum" }, { aggregate: "best" }, { aggregate: "points", points }].map((formula) =>
      BenchRound.open(system, `by-${formula.aggregate}`, {
        source: { board_id: SOURCE, ...formula },
      }),
    ),
  );
}

/** The bytes that MySQL has written so far, to its tables and its redo log. */
export function bytesWritten(system: BenchSystem): Promise<number> {
  return system.ledgerStatus("Innodb_data_written");
}
