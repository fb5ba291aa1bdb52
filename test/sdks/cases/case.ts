import type { TestRound } from "../../support/index.ts";
import type { Command, DriverOptions, Language, Outcome } from "../drivers.ts";
import type { FaultyProxy } from "../proxy.ts";

export interface Case {
  name: string;
  /** The SDKs that have the feature, if not all do. */
  only?: Language[];
  /** The rules of the case's board. */
  board?: object;
  /** The client has an admin key unless this says otherwise. */
  options?: () => Partial<DriverOptions> | Promise<Partial<DriverOptions>>;
  run(context: Context): Promise<void>;
}

export interface Context {
  /** An open round on a board of its own. Its methods go straight to Laurel. */
  round: TestRound;
  proxy: FaultyProxy;
  /** Calls the SDK, through the proxy. The command is about `round` unless it names another. */
  attempt(op: string, command?: Partial<Command>): Promise<Outcome>;
  /** As `attempt`, for a call that must succeed. */
  call(op: string, command?: Partial<Command>): Promise<Outcome["value"]>;
}

/** Each entry as `[rank, user_id, score]`. */
export function rowsOf({ items }): unknown[][] {
  return items.map(({ rank, user_id, score }) => [rank, user_id, score]);
}
