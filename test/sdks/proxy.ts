// Stands between an SDK and Laurel. It records each request, and does to it what a test has planned.
import { once } from "node:events";
import { createServer, request as send } from "node:http";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

export interface Seen {
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
  /** What Laurel answered, if it was asked. */
  status?: number;
}

/** `forward` sends the request on to Laurel. */
type Forward = (headers?: IncomingHttpHeaders) => Promise<IncomingMessage>;
export type Step = (response: ServerResponse, forward: Forward) => Promise<unknown>;

const UNCOMPRESSED = { "accept-encoding": "identity" };

export const pass: Step = async (response, forward) => {
  const answer = await forward();
  await pipeline(answer, response.writeHead(answer.statusCode!, answer.headers));
};

/** Laurel does the work, and its answer is lost. */
export const dropAnswer: Step = async (response, forward) => {
  await text(await forward());
  response.destroy();
};

/** The connection breaks halfway through the answer. */
export const cutAnswer: Step = async (response, forward) => {
  const answer = await forward(UNCOMPRESSED);
  const body = await text(answer);
  response.writeHead(answer.statusCode!, answer.headers);
  response.write(body.slice(0, body.length / 2), () => response.destroy());
};

/** Laurel does the work, and the connection stays silent. */
export const withholdAnswer: Step = async (_response, forward) => text(await forward());

export function refuse(status: number, code: string, retryAfter?: string): Step {
  return answerWith(status, JSON.stringify({ status, code, detail: code }), {
    "content-type": "application/problem+json",
    ...(retryAfter && { "retry-after": retryAfter }),
  });
}

export function answerWith(status: number, body: string, headers = {}): Step {
  return async (response) => response.writeHead(status, headers).end(body);
}

export function rewriteAnswer(rewrite: (body: string) => string): Step {
  return async (response, forward) => {
    const answer = await forward(UNCOMPRESSED);
    response.writeHead(answer.statusCode!).end(rewrite(await text(answer)));
  };
}

/** Sends `before` and the stream's first event a few bytes at a time, then breaks the connection. */
export function cutStream(before: string): Step {
  return async (response, forward) => {
    let events = "";
    for await (const chunk of (await forward()).setEncoding("utf8")) {
      if ((events += chunk).includes("\n\n")) break;
    }

    const bytes = Buffer.from(`${before}${events}event: top\ndata: {"total":`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let at = 0; at < bytes.length; at += 3) {
      await new Promise((written) => response.write(bytes.subarray(at, at + 3), written));
    }
    // A client may discard what it has not read yet when its connection breaks.
    setTimeout(() => response.destroy(), 1000);
  };
}

export function passAfter(action: () => Promise<unknown>): Step {
  return (response, forward) => action().then(() => pass(response, forward));
}

export class FaultyProxy {
  readonly seen: Seen[] = [];
  private steps: Step[] = [];
  private readonly server = createServer((request, response) => {
    this.handle(request, response).catch(() => response.destroy());
  });

  constructor(private readonly target: string) {}

  /** Gives its URL. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** One step for each of the next requests. Those after them pass. */
  plan(...steps: Step[]): void {
    this.steps = steps;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = "", headers } = request;
    const seen: Seen = { url, headers, body: await text(request), at: performance.now() };
    this.seen.push(seen);

    const step = this.steps.shift() ?? pass;
    await step(response, async (changed) => {
      const options = { method, path: url, headers: { ...headers, ...changed } };
      const [answer] = await once(send(this.target, options).end(seen.body), "response");
      seen.status = answer.statusCode;
      return answer;
    });
  }
}
