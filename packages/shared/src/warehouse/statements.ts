import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ClickHouseClient, ClickHouseSettings, DataFormat } from "@clickhouse/client";
import { storeFailure } from "../runtime/index.ts";
import { piecesOf, type Lists } from "./lists.ts";

/** Values for a statement's `{name:Type}` placeholders. The server binds them. */
export type Parameters = Record<string, unknown>;

export interface CallOptions {
  /** The server gives up after this long, and the client soon after. */
  timeoutMs?: number;
  settings?: ClickHouseSettings;
}

export interface Call {
  abort_signal: AbortSignal;
  clickhouse_settings: ClickHouseSettings;
}

const READ_TIMEOUT_MS = 5000;
const WRITE_TIMEOUT_MS = 60_000;
const REPLY_GRACE_MS = 1000;

/** Statements on one client. Each has a deadline, and every failure is a `StoreError`. */
export class Statements {
  constructor(private readonly client: ClickHouseClient) {}

  rows<Row>(query: string, parameters?: Parameters, options: CallOptions = {}): Promise<Row[]> {
    return this.call({ timeoutMs: READ_TIMEOUT_MS, ...options }, async (call) => {
      const result = await this.client.query({
        ...call,
        query,
        query_params: parameters,
        format: "JSON",
      });
      const { data, exception } = JSON.parse(await result.text());

      // A server that streams its answer regardless reports a late error under the status 200.
      if (exception) throw new Error(exception);
      return data as Row[];
    });
  }

  /** `rows` for lists of any length. It asks once for each piece of them, and joins the answers. */
  async rowsFor<Row>(
    query: string,
    lists: Lists,
    { parameters, ...options }: CallOptions & { parameters?: Parameters } = {},
  ): Promise<Row[]> {
    const answers: Row[][] = [];
    for (const piece of piecesOf(lists)) {
      answers.push(await this.rows(query, { ...parameters, ...piece }, options));
    }
    return answers.flat();
  }

  /** The answer as ClickHouse writes it in `format`. */
  text(query: string, format: DataFormat, options: CallOptions = {}): Promise<string> {
    const settings = { ...options.settings, default_format: format };

    return this.call({ timeoutMs: READ_TIMEOUT_MS, ...options, settings }, async (call) => {
      const { stream } = await this.client.exec({ ...call, query });
      return text(stream);
    });
  }

  async run(query: string, parameters?: Parameters, options: CallOptions = {}): Promise<void> {
    await this.call(options, (call) =>
      this.client.command({ ...call, query, query_params: parameters }),
    );
  }

  /** Each text is one or more lines, each a JSON array of the values of `columns`. */
  async insert(table: string, columns: readonly string[], texts: string[]): Promise<void> {
    if (texts.length === 0) return;

    // The rows must be stored when the call returns, and may span any number of days.
    const settings = { async_insert: 0, max_partitions_per_insert_block: "0" } as const;
    await this.call({ settings }, async (call) => {
      const { stream } = await this.client.exec({
        ...call,
        query: `INSERT INTO ${table} (${columns.join(", ")}) FORMAT JSONCompactEachRow`,
        values: Readable.from([Buffer.from(texts.join("\n"))], { objectMode: false }),
      });
      await text(stream);
    });
  }

  close(): Promise<void> {
    return this.client.close();
  }

  protected async call<T>(options: CallOptions, send: (call: Call) => Promise<T>): Promise<T> {
    const { timeoutMs = WRITE_TIMEOUT_MS, settings } = options;
    const abort = new AbortController();
    let timer: NodeJS.Timeout | undefined;

    // The client's own signal does not cover a body that stops halfway.
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(Object.assign(new Error(`no answer in ${timeoutMs} ms`), { code: "ETIMEDOUT" }));
        abort.abort();
      }, timeoutMs + REPLY_GRACE_MS);
    });

    try {
      const clickhouse_settings = { max_execution_time: timeoutMs / 1000, ...settings };
      const answer = send({ abort_signal: abort.signal, clickhouse_settings });
      return await Promise.race([answer, deadline]);
    } catch (error) {
      throw storeFailure("ClickHouse", error);
    } finally {
      clearTimeout(timer);
    }
  }
}
