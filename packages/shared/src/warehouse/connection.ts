import { Agent } from "node:http";
import { ClickHouseLogLevel, createClient, type ClickHouseClient } from "@clickhouse/client";
import type { StoreSettings } from "../config/index.ts";

const UNIX_SCHEME = "unix://";
const MAX_CONNECTIONS = 8;

/** How much of a statement the server may log. None has a player's id this early. */
const LOGGED_CHARACTERS = 32;

/** Every call sets a deadline of its own. This one only has to be longer. */
const SOCKET_TIMEOUT_MS = 900_000;

/** The path of the embedded engine's socket, or undefined if the URL names a server. */
export function socketPathOf(url: string): string | undefined {
  return url.startsWith(UNIX_SCHEME) ? url.slice(UNIX_SCHEME.length) : undefined;
}

function addressOf({ url, ca }: StoreSettings): Parameters<typeof createClient>[0] {
  const socketPath = socketPathOf(url);
  if (socketPath) {
    // An agent passes its options on to each connection, though its type does not list this one.
    const options = { socketPath, keepAlive: true, maxSockets: MAX_CONNECTIONS };
    return { url: "http://localhost", http_agent: new Agent(options) };
  }

  const { origin, pathname, protocol, username, password } = new URL(url);
  return {
    url: origin,
    pathname,
    username: decodeURIComponent(username) || "default",
    password: decodeURIComponent(password),
    tls: protocol === "https:" && ca ? { ca_cert: Buffer.from(ca) } : undefined,
  };
}

export function connect(settings: StoreSettings, database?: string): ClickHouseClient {
  return createClient({
    ...addressOf(settings),
    database,
    application: "laurel",
    max_open_connections: MAX_CONNECTIONS,
    request_timeout: SOCKET_TIMEOUT_MS,
    // The client would print statements and their parameters.
    log: { level: ClickHouseLogLevel.OFF },
    clickhouse_settings: {
      output_format_json_quote_64bit_integers: 0,
      // Otherwise an error after the first rows can only close the connection, with no cause.
      wait_end_of_query: 1,
      // The server's logs would keep players' ids past their erasure.
      log_queries: 0,
      log_queries_cut_to_length: String(LOGGED_CHARACTERS),
    },
  });
}
