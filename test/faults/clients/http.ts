import type { Reply } from "../../support/api.ts";
import type { Cluster, Copy, Service } from "../system/cluster.ts";
import { eventually, now, sleep, type Period } from "../time.ts";

const TIMEOUT_MS = 4000;
const RETRY_MS = 200;
const LIST_LIMIT_MS = 30_000;

/** Status 0 means that no answer came. */
export type Answer = Pick<Reply, "status" | "body"> & Period & { copy: string };

/** `unknown`: it was refused in the end, but an earlier try may have counted, wholly or in part. */
export type Outcome = "accepted" | "refused" | "unknown";

export interface Sent {
  outcome: Outcome;
  answer: Answer;
  /** When the last try that got no clear answer ended. A copy of it may still be on its way. */
  doubtedAt: number | undefined;
}

function serviceFor(path: string): Service {
  if (/^\/v1\/(boards|reviews|keys|audit-log|webhooks)/.test(path)) return "round-service";
  return /^\/v1\/(leaderboards|users|health)/.test(path) ? "query-api" : "ingest-gateway";
}

/** Calls the copies of each service in turn, as a load balancer with no health checks would. */
export class Http {
  /** Every try at posting scores. */
  readonly scoreAnswers: Omit<Answer, "body">[] = [];
  /** Answers that the contract never allows. */
  readonly faults: string[] = [];

  private calls = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly abandoned: AbortSignal,
  ) {}

  async once(method: string, path: string, body?: object, through?: Copy): Promise<Answer> {
    const copies = this.cluster.copiesOf(serviceFor(path));
    const copy = through ?? copies[this.calls++ % copies.length]!;

    const from = now();
    const reply = await this.fetch(method, copy.url + path, body).catch(() => undefined);
    const answer = { status: reply?.status ?? 0, copy: copy.process.name, from, to: now() };

    if (path === "/v1/scores" || path === "/v1/results") this.scoreAnswers.push(answer);
    if (answer.status === 500) this.faults.push(`${answer.copy} answered ${method} ${path}: 500`);
    return { ...answer, body: reply?.body };
  }

  /** Throws unless the answer is a 200. */
  async get(path: string, through?: Copy): Promise<Answer["body"]> {
    const { status, body, copy } = await this.once("GET", path, undefined, through);
    if (status === 200) return body;

    throw new Error(`${copy} answered GET ${path}: ${status} ${body?.detail ?? ""}`);
  }

  /** The items of every page of a list. It waits out a refill or a busy moment. */
  list(path: string, limit = 100): Promise<Answer["body"][]> {
    return eventually(LIST_LIMIT_MS, () => this.listOnce(path, limit));
  }

  private async listOnce(path: string, limit: number): Promise<Answer["body"][]> {
    const first = `${path}${path.includes("?") ? "&" : "?"}limit=${limit}`;
    const pages = [await this.get(first)];

    for (let cursor; (cursor = pages.at(-1).next_cursor);) {
      pages.push(await this.get(`${first}&${new URLSearchParams({ cursor })}`));
    }

    if (pages.some((page) => page.stale)) throw new Error(`${path} is stale`);
    return pages.flatMap((page) => page.items);
  }

  /** Sends the same request until an answer leaves no doubt. */
  async send(method: string, path: string, body?: object): Promise<Sent> {
    for (let doubtedAt: number | undefined; ; await sleep(RETRY_MS)) {
      this.abandoned.throwIfAborted();

      const answer = await this.once(method, path, body);
      const { status } = answer;

      if (status === 0 || status >= 500) doubtedAt = answer.to;
      else if (status < 300) return { outcome: "accepted", answer, doubtedAt };
      else if (status !== 429 && answer.body.code !== "round_not_open") {
        return { outcome: doubtedAt === undefined ? "refused" : "unknown", answer, doubtedAt };
      }
    }
  }

  /** For a request that nothing may refuse. */
  async insist(method: string, path: string, body?: object): Promise<Sent> {
    const sent = await this.send(method, path, body);
    if (sent.outcome === "accepted") return sent;

    throw new Error(`${method} ${path} was refused: ${JSON.stringify(sent.answer.body)}`);
  }

  private async fetch(method: string, url: string, body?: object) {
    const response = await fetch(url, {
      method,
      headers: {
        authorization: `Bearer ${this.cluster.key}`,
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });

    const text = await response.text();
    return { status: response.status, body: text && JSON.parse(text) };
  }
}
