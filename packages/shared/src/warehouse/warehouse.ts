import type { StoreSettings } from "../config/index.ts";
import type { Rules, StandingTable } from "../ranking/index.ts";
import { storeFailure } from "../runtime/index.ts";
import { connect } from "./connection.ts";
import { checkSchema, readSchema } from "./migrate.ts";
import {
  readHeldRevision,
  WarehouseStandings,
  type HeldRevision,
  type RoundName,
} from "./standings.ts";
import { Statements, type Call, type CallOptions } from "./statements.ts";

const RECHECK_SCHEMA_MS = 30_000;

/** ClickHouse, as Laurel uses it. It connects when first used, and every failure is a `StoreError`. */
export class Warehouse extends Statements {
  /** The same connections, for the one query that must run before the schema is known. */
  private readonly unchecked: Statements;
  private checkedAt = -Infinity;

  constructor(settings: StoreSettings) {
    const client = connect(settings, settings.prefix);
    super(client);
    this.unchecked = new Statements(client);
  }

  standings(round: RoundName & { rules: Rules }, revision: number): StandingTable {
    return new WarehouseStandings(this, round, revision);
  }

  /** The latest revision that is here in full, if there is one. */
  heldRevision(round: RoundName): Promise<HeldRevision | undefined> {
    return readHeldRevision(this, round);
  }

  /** Changes when the database is dropped and made again. */
  async identity(): Promise<string> {
    try {
      const schema = await readSchema(this.unchecked);
      checkSchema(schema);
      this.checkedAt = performance.now();
      return schema.identity;
    } catch (error) {
      this.checkedAt = -Infinity;
      throw storeFailure("ClickHouse", error);
    }
  }

  async checkReady(): Promise<void> {
    await this.identity();
  }

  protected override async call<T>(
    options: CallOptions,
    send: (call: Call) => Promise<T>,
  ): Promise<T> {
    if (performance.now() - this.checkedAt > RECHECK_SCHEMA_MS) await this.checkReady();
    return super.call(options, send);
  }
}
