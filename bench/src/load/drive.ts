import { createHistogram } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { upTo } from "@laurel/shared/runtime";
import { Connection, type OnAnswer, type Target } from "./connection.ts";

const MAX_REFUSALS = 10;
/** Or the load itself would read its answers late, and count that as the server's time. */
const MAX_SENDS_AT_ONCE = 500;

/** The status of a request for which no connection came free in time. */
export const UNSENT = -1;

/** The answers to one kind of request. */
export class Tally {
  succeeded = 0;
  readonly failures = new Map<number, number>();
  private readonly microseconds = createHistogram();

  record(status: number, sinceMs: number): void {
    this.microseconds.record(Math.ceil((performance.now() - sinceMs) * 1000) || 1);
    if (status >= 200 && status < 300) this.succeeded += 1;
    else this.failures.set(status, (this.failures.get(status) ?? 0) + 1);
  }

  get failed(): number {
    return [...this.failures.values()].reduce((sum, count) => sum + count, 0);
  }

  percentileMs(percentile: number): number {
    return this.microseconds.percentile(percentile) / 1000;
  }
}

function openAll(target: Target, count: number): Promise<Connection[]> {
  return Promise.all(upTo(count).map(() => Connection.open(target)));
}

/** Keeps every connection busy until `next` has no more requests. A request that is told to wait is sent again. */
export async function flatOut(
  target: Target,
  connections: number,
  next: () => string | undefined,
): Promise<number> {
  let answered = 0;

  const drive = (connection: Connection): Promise<void> =>
    new Promise((resolve, reject) => {
      let request: string | undefined;
      let refusals = 0;
      const sendNext = (): void => {
        [request, refusals] = [next(), 0];
        if (request === undefined) resolve();
        else connection.send(request, onAnswer);
      };
      const onAnswer: OnAnswer = (status, body) => {
        if ((status === 429 || status === 503) && ++refusals <= MAX_REFUSALS) {
          console.error(`  a request got ${status}, and is sent again`);
          return void setTimeout(() => connection.send(request!, onAnswer), 1000);
        }
        if (status < 200 || status >= 300)
          return reject(new Error(`a request got ${status} ${body}`));
        answered += 1;
        sendNext();
      };
      sendNext();
    });

  const opened = await openAll(target, connections);
  await Promise.all(opened.map(drive)).finally(() =>
    opened.forEach((connection) => connection.close()),
  );
  return answered;
}

/** Gives requests from `next` for this long. */
export function during(seconds: number, next: () => string): () => string | undefined {
  const endsAt = performance.now() + seconds * 1000;
  return () => (performance.now() < endsAt ? next() : undefined);
}

export interface Arrivals {
  perSecond: number;
  seconds: number;
  connections: number;
  request(index: number): string;
  onAnswer?: OnAnswer;
}

/**
 * Sends at a fixed rate, whatever the server does. Latency counts from when a request was due, so
 * time spent waiting for a free connection is included. Those still unsent `graceSeconds` after
 * the end count as failed.
 */
export async function atFixedRate(
  target: Target,
  arrivals: Arrivals,
  graceSeconds = 10,
): Promise<Tally> {
  const { perSecond, seconds, connections } = arrivals;
  const all = await openAll(target, connections);
  const free = [...all];
  const tally = new Tally();
  const total = Math.round(perSecond * seconds);
  const startedAt = performance.now();
  const dueAt = (index: number): number => startedAt + (1000 * index) / perSecond;
  let sent = 0;

  function sendDue(): void {
    while (sent < total && free.length > 0 && dueAt(sent) <= performance.now()) {
      // In turn, since the server closes a connection that stays silent.
      const [connection, index] = [free.shift()!, sent++];
      if (!connection.isOpen) {
        tally.record(0, dueAt(index));
        continue;
      }
      connection.send(arrivals.request(index), (status, body) => {
        tally.record(status, dueAt(index));
        arrivals.onAnswer?.(status, body);
        free.push(connection);
        sendDue();
      });
    }
  }

  while (
    tally.succeeded + tally.failed < total &&
    performance.now() < dueAt(total) + graceSeconds * 1000
  ) {
    sendDue();
    await sleep(1);
  }
  for (; sent < total; sent++) tally.record(UNSENT, dueAt(sent));
  for (const connection of all) connection.close();
  return tally;
}

/**
 * Sends at a fixed rate from clients that open a connection whenever they have none free. Latency counts
 * from a client's first step. While all `connections` are busy, what comes due is not sent.
 */
export async function fromNewClients(
  target: Target,
  arrivals: Arrivals & { keepsAlive: boolean },
): Promise<Tally> {
  const { perSecond, seconds, connections, keepsAlive } = arrivals;
  const free: Connection[] = [];
  const tally = new Tally();
  const startedAt = performance.now();
  let [index, busy] = [0, 0];

  function send(): void {
    const [sentAt, connection] = [performance.now(), free.pop() ?? new Connection(target.port)];
    busy += 1;
    connection.send(arrivals.request(index), (status) => {
      tally.record(status, sentAt);
      busy -= 1;
      if (keepsAlive && connection.isOpen) free.push(connection);
      else connection.close();
    });
  }

  while (index < perSecond * seconds) {
    const due = (perSecond * (performance.now() - startedAt)) / 1000;
    for (let sends = 0; index < due; index++)
      if (busy < connections && sends++ < MAX_SENDS_AT_ONCE) send();
    await sleep(1);
  }
  while (busy > 0) await sleep(10);
  for (const connection of free) connection.close();
  return tally;
}
