import { errorOf, isLaurelError, LaurelError } from "./errors.ts";
import { backoffMs, sleep } from "./waiting.ts";

export interface ClientOptions {
  url: string;
  /** An API key or a player token, or a function that gives a fresh one. Public boards need none. */
  key?: string | (() => string | Promise<string>);
  /** How often a request that may yet succeed is sent again. Default: 6. */
  retries?: number;
  /** The limit for one attempt. Default: 30 s. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface Call extends Abortable {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: object;
  body?: unknown;
  ifMatch?: string;
}

/** A longer wait is the caller's to decide on: they get the error, with `retryAfterMs`. */
const MAX_RETRY_AFTER_MS = 60_000;

/** Tags a path, and percent-encodes what is put into it. */
export function route(parts: TemplateStringsArray, ...ids: (string | number)[]): string {
  // URL parsers resolve these, even when encoded, which would name another resource.
  const unusable = ids.find((id) => id === "" || id === "." || id === "..");
  if (unusable !== undefined) {
    throw new LaurelError("invalid_request", `"${unusable}" cannot be an id`);
  }
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** Sends requests. Every route but the one that makes a key bears repeating, and so is retried. */
export class Transport {
  readonly #options: ClientOptions;
  readonly #baseUrl: string;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#baseUrl = options.url.replace(/\/+$/, "");
  }

  json<Answer>(call: Call): Promise<Answer> {
    return this.#retry(call, () => this.jsonOnce<Answer>(call));
  }

  jsonOnce<Answer>(call: Call): Promise<Answer> {
    return this.#attempt(call, readJson<Answer>);
  }

  /** The answer with its `ETag`. */
  tagged<Answer>(call: Call): Promise<[Answer, string]> {
    const read = async (response: Response): Promise<[Answer, string]> => [
      await readJson<Answer>(response),
      response.headers.get("etag") ?? "",
    ];
    return this.#retry(call, () => this.#attempt(call, read));
  }

  /** The time limit ends with the headers, so the body may take as long as it needs. */
  stream(call: Call): Promise<Response> {
    return this.#retry(call, () => this.streamOnce(call));
  }

  streamOnce(call: Call): Promise<Response> {
    return this.#attempt(call, async (response) => response);
  }

  async #retry<Answer>(call: Call, attempt: () => Promise<Answer>): Promise<Answer> {
    const { retries = 6 } = this.#options;
    let mayHaveCounted = false;

    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!isLaurelError(error)) throw error;
        mayHaveCounted = error.mayHaveCounted ||= mayHaveCounted;

        if (!error.retryable || failures >= retries) throw error;
        if ((error.retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS) throw error;
        await sleep(backoffMs(failures, error.retryAfterMs), call.signal);
      }
    }
  }

  async #attempt<Answer>(
    call: Call,
    read: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    const { timeoutMs = 30_000, fetch: send = fetch } = this.#options;
    const headers = await this.#headers(call);
    const body = call.body === undefined ? undefined : JSON.stringify(call.body);
    const url = this.#baseUrl + call.path + queryString(call.query);

    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    const signal = call.signal ? AbortSignal.any([call.signal, timeout.signal]) : timeout.signal;

    try {
      const response = await send(url, { method: call.method ?? "GET", headers, body, signal });
      if (!response.ok) throw await errorOf(response);
      return await read(response);
    } catch (cause) {
      call.signal?.throwIfAborted();
      if (isLaurelError(cause)) throw cause;
      throw timeout.signal.aborted
        ? new LaurelError("timeout", `${this.#baseUrl} did not answer in ${timeoutMs} ms`)
        : new LaurelError("network", `Could not reach ${this.#baseUrl}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  async #headers(call: Call): Promise<Record<string, string>> {
    const { key: source } = this.#options;
    const key = (typeof source === "function" ? await source() : source)?.trim();
    // fetch would refuse the header with an error that quotes the key.
    if (key && /[^\x20-\x7e]/.test(key)) {
      throw new LaurelError("unauthorized", "The key holds a character that no key can have");
    }

    return {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(call.ifMatch && { "if-match": call.ifMatch }),
      ...(call.body !== undefined && { "content-type": "application/json" }),
    };
  }
}

function queryString(query: object = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value === undefined || value === null || name === "signal") continue;
    parameters.set(name, value instanceof Date ? value.toISOString() : String(value));
  }

  const text = parameters.toString();
  return text && `?${text}`;
}

async function readJson<Answer>(response: Response): Promise<Answer> {
  const text = await response.text();
  try {
    return (text ? JSON.parse(text) : undefined) as Answer;
  } catch (cause) {
    const message = `${response.url} did not answer with JSON. Is this Laurel's URL?`;
    throw new LaurelError("unexpected_answer", message, { status: response.status, cause });
  }
}
