import { LedgerStandings, type Ledger, type RoundResult, type Sql } from "@laurel/shared/ledger";
import type { Log, RoundDefinition } from "@laurel/shared/log";
import type { StandingTable } from "@laurel/shared/ranking";
import type { RankStore } from "@laurel/shared/rank-store";
import type { Logger } from "@laurel/shared/runtime";
import type { Warehouse } from "@laurel/shared/warehouse";

/** What every part of settlement works with. */
export interface Stores {
  log: Log;
  ledger: Ledger;
  ranks: RankStore;
  /** Undefined when analytics is off. */
  warehouse: Warehouse | undefined;
  logger: Logger;
  /** Aborts when the service stops. Long work checks it between steps. */
  signal: AbortSignal;
}

/** Enough to read a round's state, inside a transaction or not. */
export type StateStores = { ledger: Sql } & Pick<Stores, "warehouse">;

/** What a task gives back when it must wait for something else, and be run again. */
export interface NotYet {
  retryInMs: number;
}

export type TaskHandler = (stores: Stores, roundKey: string) => Promise<NotYet | void>;

/** A settled round's published standings, wherever they are kept. */
export function standingsOf(
  { ledger, warehouse }: Stores,
  round: RoundDefinition,
  result: RoundResult,
): StandingTable {
  if (!result.archived) return new LedgerStandings(ledger, round, result.storedDraft);
  if (!warehouse)
    throw new Error("An archived round is needed, but LAUREL_CLICKHOUSE_URL is not set");

  return warehouse.standings(round, result.revision);
}
