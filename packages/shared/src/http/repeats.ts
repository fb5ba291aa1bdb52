import type {
  IncomingMessage,
  OutgoingHttpHeader,
  RequestListener,
  ServerResponse,
} from "node:http";
import type { FastifyInstance, FastifyReply } from "fastify";
import { isWithin, type Route } from "../contracts/index.ts";
import type { Caller } from "./access.ts";
import type { Gate } from "./gate.ts";
import { observeAnswer } from "./metrics.ts";
import type { RequestQueue } from "./request-queue.ts";

/** Adds to the age of every answer that is repeated. */
const KEEP_MS = 100;
/** Enough for the top of each country. */
const MAX_KEPT = 500;

interface Kept {
  boardId: string | null;
  status: number;
  headers: OutgoingHttpHeader[];
  /** One character a byte. Node sends a string in one write with the headers, but not a buffer. */
  body: string;
  onRepeat(): void;
}

/** Everything of a request that the answer may depend on. No header can hold a line feed. */
function keyOf({ url, headers }: IncomingMessage): string {
  // The route is open to every key and token alike, so that is all that matters of who is asking.
  const access = headers.authorization ? "credentials" : "none";
  return `${url}\n${access}\n${headers.origin}\n${headers["accept-encoding"]}\n${headers["if-none-match"]}`;
}

/**
 * Gives one route's answers again, for a moment, to requests that are the same. It does so ahead of
 * Fastify, which takes most of the time of a request that has nothing else to do. Every caller is
 * still identified, and held to their rate and their boards.
 */
export class Repeats {
  private readonly kept = new Map<string, Kept>();
  private readonly queue: RequestQueue;
  private readonly gate: Gate;
  private keptUntilMs = 0;

  constructor(
    app: FastifyInstance,
    private readonly route: Route,
  ) {
    if (route.access !== "board") throw new Error(`${route.path} is not open to every caller`);
    this.gate = app.getDecorator<Gate>("gate");
    this.queue = app.getDecorator<RequestQueue>("queue");

    const [next] = app.server.listeners("request") as RequestListener[];
    app.server.off("request", next!).on("request", (request, response) => {
      const kept = this.find(request);
      if (kept) this.repeat(kept, request, response, () => next!(request, response));
      else next!(request, response);
    });
  }

  /** Only for an answer that is the same for every key and token that reaches the path's board. */
  keep(reply: FastifyReply, body: Buffer | undefined, onRepeat: () => void): void {
    const { raw, params } = reply.request;
    if (raw.method !== "GET") return;

    if (performance.now() > this.keptUntilMs) {
      this.kept.clear();
      this.keptUntilMs = performance.now() + KEEP_MS;
    }
    if (this.kept.size >= MAX_KEPT) return;

    const headers = { ...reply.getHeaders(), ...(body && { "content-length": `${body.length}` }) };
    this.kept.set(keyOf(raw), {
      boardId: (params as { board_id?: string }).board_id ?? null,
      status: reply.statusCode,
      headers: Object.entries(headers).flat() as OutgoingHttpHeader[],
      body: body?.toString("latin1") ?? "",
      onRepeat,
    });
  }

  private find(request: IncomingMessage): Kept | undefined {
    if (request.method !== "GET" || performance.now() > this.keptUntilMs) return undefined;
    return this.kept.get(keyOf(request));
  }

  /** A caller who is refused goes the usual way, and is told why there. */
  private repeat(
    kept: Kept,
    request: IncomingMessage,
    response: ServerResponse,
    goUsualWay: () => void,
  ): void {
    const startedAt = performance.now();
    const send = ({ boards }: Caller): void => {
      if (!isWithin(boards, kept.boardId)) return goUsualWay();

      response.writeHead(kept.status, kept.headers).end(kept.body, "latin1");
      observeAnswer("GET", this.route.path, kept.status, performance.now() - startedAt);
      kept.onRepeat();
    };

    let caller: ReturnType<Gate["identify"]>;
    try {
      this.gate.holdToRate(request);
      caller = this.gate.identify(request);
    } catch {
      return goUsualWay();
    }
    if (caller instanceof Promise) caller.then(send, goUsualWay);
    // Only the write waits: a run of writes wakes a client on this machine far less often.
    else this.queue.add(send.bind(undefined, caller));
  }
}
