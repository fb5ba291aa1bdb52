import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Webhook } from "standardwebhooks";
import { checkedLookup, checkLiteralHost } from "./addresses.ts";

export const POST_TIMEOUT_MS = 10_000;

export interface Outcome {
  /** Null if the receiver gave no answer. */
  status: number | null;
  /** Null on success. */
  error: string | null;
}

/** One signed attempt. It follows no redirect and reads no more of the answer than its status. */
export async function post(
  { url, secret }: { url: string; secret: string },
  message: { id: string; body: string },
  stopping: AbortSignal,
): Promise<Outcome> {
  try {
    const status = await request(new URL(url), signed(secret, message), message.body, stopping);
    return { status, error: statusFault(status) };
  } catch (error) {
    // Failing on each of several addresses gives an error with a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    return { status: null, error: stopping.aborted ? "Laurel was stopping" : message || `${code}` };
  }
}

function statusFault(status: number): string | null {
  if (status >= 200 && status < 300) return null;

  const isRedirect = status >= 300 && status < 400;
  return `answered ${status}${isRedirect ? "; redirects are not followed" : ""}`;
}

function signed(
  secret: string,
  { id, body }: { id: string; body: string },
): http.OutgoingHttpHeaders {
  const now = new Date();
  return {
    "content-type": "application/json",
    "user-agent": "Laurel",
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
}

async function request(
  url: URL,
  headers: http.OutgoingHttpHeaders,
  body: string,
  signal: AbortSignal,
): Promise<number> {
  checkLiteralHost(url);

  const client = url.protocol === "https:" ? https : http;
  const options = { method: "POST", headers, signal, agent: false, lookup: checkedLookup() };
  const sending = client.request(url, options).end(body);
  const timer = setTimeout(() => {
    sending.destroy(new Error(`no answer within ${POST_TIMEOUT_MS / 1000} s`));
  }, POST_TIMEOUT_MS);

  try {
    // Node reports an answer of 101 as neither a response nor an error.
    const closed = once(sending, "close").then(() => Promise.reject(new Error("no usable answer")));
    const [response] = await Promise.race([once(sending, "response"), closed]);
    return (response as IncomingMessage).statusCode!;
  } finally {
    clearTimeout(timer);
    sending.on("error", () => {}).destroy();
  }
}
