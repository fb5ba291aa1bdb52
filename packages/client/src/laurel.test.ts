// What the SDK does when the network misbehaves. Its use of the real servers is in test/system.
import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Laurel, verifyWebhook } from "./index.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function answering(...answers) {
  const calls = [];
  async function fetch(url, { body }) {
    calls.push({ url, body, at: Date.now() });
    const answer = answers.shift();
    if (answer instanceof Error) throw answer;
    return answer;
  }
  return { calls, laurel: new Laurel({ url: "http://laurel.test", retries: 2, fetch }) };
}

function refusal(status, code, headers = {}) {
  return Response.json({ status, code, detail: code }, { status, headers });
}

async function outcomeOf(promise) {
  let outcome;
  promise.then(
    (value) => (outcome = { value }),
    (error) => (outcome = { value: error }),
  );
  await vi.waitUntil(() => vi.advanceTimersByTimeAsync(500).then(() => outcome), {
    interval: 1,
    timeout: 10_000,
  });
  return outcome.value;
}

test("a retry waits for Retry-After and repeats the time and the event id", async () => {
  const { laurel, calls } = answering(
    new TypeError("fetch failed"),
    refusal(429, "rate_limited", { "retry-after": "7" }),
    Response.json({ receipt: "r" }),
  );

  const posted = await outcomeOf(laurel.scores.add("b", "r1", [{ user_id: 1, score: 2 }]));

  expect(posted).toEqual({ accepted: 1, receipts: ["r"] });
  expect(calls[2].at - calls[1].at).toBeGreaterThanOrEqual(7000);
  expect(new Set(calls.map((call) => call.body)).size).toBe(1);
  expect(JSON.parse(calls[0].body).scores[0]).toMatchObject({
    finished_at: expect.any(String),
    event_id: expect.any(String),
  });
});

test("retries end, and a final refusal is not retried", async () => {
  const down = answering(...[1, 2, 3, 4].map(() => new Response("<html>", { status: 502 })));
  const closed = answering(refusal(409, "round_closed"));

  expect(await outcomeOf(down.laurel.health())).toMatchObject({ status: 502, retryable: true });
  expect(await outcomeOf(closed.laurel.health())).toMatchObject({ code: "round_closed" });
  expect([down.calls.length, closed.calls.length]).toEqual([3, 1]);
});

test("a request that arrived too slowly is sent again", async () => {
  const { laurel } = answering(refusal(408, "request_timeout"), Response.json({ dead_letters: 0 }));

  expect(await outcomeOf(laurel.health())).toEqual({ dead_letters: 0 });
});

test("two amounts of one player in one match are refused, since one would be lost", async () => {
  const { laurel, calls } = answering();
  const amounts = [7, 8, "7"].map((user_id) => ({ user_id, score: 5 }));

  await expect(laurel.scores.add("b", "r1", amounts, { eventId: "m" })).rejects.toMatchObject({
    code: "invalid_request",
    errors: [{ path: "scores.2.event_id" }],
  });
  expect(calls).toEqual([]);
});

test("a subscription reconnects, skips unknown events and ends with the round", async () => {
  const { laurel } = answering(
    new Response('event: top\ndata: {"total":1}\n\nevent: later\ndata: ?\n\n'),
    refusal(503, "unavailable"),
    new Response('event: top\ndata: {"total":2}\n\nevent: settled\ndata: {}\n\n'),
  );
  async function follow() {
    const types = [];
    for await (const event of laurel.leaderboard("b", "r1").subscribe()) types.push(event.type);
    return types;
  }

  expect(await outcomeOf(follow())).toEqual([
    "top",
    "reconnecting",
    "reconnecting",
    "top",
    "settled",
  ]);
});

test("a queue delivers the scores that were in time before a short grace ends", async () => {
  const closesAt = Date.now() + 1000;
  async function fetch(_url, { body }) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (Date.now() > closesAt) return refusal(409, "round_closed");

    const errors = JSON.parse(body)
      .scores.flatMap(({ score }, index) => (score < 0 ? `scores.${index}.finished_at` : []))
      .map((path) => ({ path, message: "is late" }))
      .slice(0, 20);
    if (errors.length === 0) return Response.json({ receipt: "r" });
    return Response.json({ code: "invalid_request", errors }, { status: 400 });
  }
  const queue = new Laurel({ url: "http://laurel.test", fetch }).scores.queue();

  const scores = Array.from({ length: 1000 }, (_, n) => {
    const isLate = n % 5 > 0;
    return { user_id: n, score: isLate ? -1 : 1, finished_at: new Date(isLate ? 2000 : 1000) };
  });
  const answers = [{ user_id: 1n, score: 0 }, ...scores].map((score) =>
    queue.push("b", "r1", score).then(
      () => true,
      () => false,
    ),
  );

  expect(await outcomeOf(Promise.all(answers))).toEqual([
    false,
    ...scores.map(({ score }) => score > 0),
  ]);
});

test("a full queue refuses at once", async () => {
  const queue = answering().laurel.scores.queue({ maxPending: 1 });
  void queue.push("b", "r1", { user_id: 1, score: 1 });

  await expect(queue.push("b", "r1", { user_id: 2, score: 1 })).rejects.toMatchObject({
    code: "queue_full",
  });
});

test("a webhook verifies only unchanged and fresh", () => {
  const secret = `whsec_${btoa("a secret made for this test only")}`;
  const body = '{"type":"round.settled"}';
  const headers = new Headers({
    "webhook-id": "one",
    "webhook-timestamp": String(Math.floor(Date.now() / 1000)),
    "webhook-signature": new Webhook(secret).sign("one", new Date(), body),
  });

  expect(verifyWebhook(secret, body, headers).type).toBe("round.settled");
  expect(() => verifyWebhook(secret, `${body} `, headers)).toThrow(/not genuine/);

  vi.advanceTimersByTime(3_600_000);
  expect(() => verifyWebhook(secret, body, headers)).toThrow(/not genuine/);
});
