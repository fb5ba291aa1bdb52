import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { Receiver } from "./receiver.ts";

async function subscribe(board, onTestFinished, { listening = true } = {}) {
  const receiver = await Receiver.create();
  const path = `/v1/webhooks/${uniqueId()}`;
  if (listening) await receiver.listen();

  await api.put(path, { ...receiver.settings, board_id: board.id });
  onTestFinished(async () => {
    await api.request("DELETE", path);
    receiver.close();
  });

  const deliveriesBecome = (expected) =>
    waitFor(async () => {
      const deliveries = await api.list(`${path}/deliveries?limit=1`);
      expect(deliveries).toMatchObject(expected);
      return deliveries;
    });
  return { receiver, path, deliveriesBecome };
}

test.concurrent(
  "each revision is sent once, signed, and can be sent again",
  async ({ onTestFinished }) => {
    const round = await freshRound();
    const { receiver, path, deliveriesBecome } = await subscribe(round.board, onTestFinished);

    await round.post([scoreOf("a", 2), scoreOf("b", 1)]);
    const first = await round.settle();
    await deliveriesBecome([{ revision: 1, status: "delivered" }]);
    await round.correct({ hide: ["a"] });
    const second = await round.waitForRevision(2);

    const done = { status: "delivered", attempts: 1, last_status: 204, next_attempt_at: null };
    const [, oldest] = await deliveriesBecome([
      { revision: 2, ...done },
      { revision: 1, ...done },
    ]);
    expect(receiver.events()).toEqual(
      [first, second].map((data) => ({ type: "round.settled", timestamp: data.settled_at, data })),
    );

    await api.post(`${path}/deliveries/${oldest.delivery_id}/retry`);
    await deliveriesBecome([done, { ...done, attempts: 2 }]);
    expect(receiver.events()[2]).toEqual(receiver.events()[0]);
    expect(receiver.requests[2].headers["webhook-id"]).toBe(oldest.delivery_id);

    const filtered = `${path}/deliveries?board_id=${round.board.id}&round_id=`;
    expect(await api.list(filtered + round.id)).toHaveLength(2);
    expect(await api.list(`${filtered}other`)).toEqual([]);
  },
);

test.concurrent(
  "nothing is sent for a quiet round, another board, or an earlier revision",
  async ({ onTestFinished }) => {
    const [board, elsewhere] = [await freshBoard(), await freshRound()];
    const old = await board.openRound("old");
    const quiet = await board.openRound("quiet", { notify: false });
    await old.post([scoreOf("a", 1)]);
    await old.settle();

    const { receiver, deliveriesBecome } = await subscribe(board, onTestFinished);
    await Promise.all([quiet.settle(), elsewhere.settle()]);
    await old.correct({ hide: ["a"] });

    await deliveriesBecome([{ round_id: "old", revision: 2, status: "delivered" }]);
    expect(receiver.events()).toHaveLength(1);
  },
);

test.concurrent(
  "a receiver that was down at the close gets its webhook later",
  async ({ onTestFinished }) => {
    const round = await freshRound();
    const { receiver, deliveriesBecome } = await subscribe(round.board, onTestFinished, {
      listening: false,
    });

    await round.settle();
    await deliveriesBecome([
      { status: "pending", last_error: expect.stringMatching(/ECONNREFUSED/) },
    ]);
    await receiver.listen();

    await deliveriesBecome([{ status: "delivered", last_error: null }]);
    expect(receiver.events()).toHaveLength(1);
  },
);

test.concurrent("a receiver that hangs delays nobody else", async ({ onTestFinished }) => {
  const board = await freshBoard();
  const slow = await subscribe(board, onTestFinished);
  const quick = await subscribe(board, onTestFinished);
  slow.receiver.answer = () => {};

  const rounds = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => board.openRound(`r${n}`)));
  await Promise.all(rounds.map((round) => round.settle()));

  await quick.deliveriesBecome(rounds.map(() => ({ status: "delivered" })));
  // Each copy gives a receiver four connections.
  const atOnce = Math.min(4 * api.copies, rounds.length);
  await waitFor(() => expect(slow.receiver.requests).toHaveLength(atOnce));
});

test.concurrent("a redirect is a failure, and is not followed", async ({ onTestFinished }) => {
  const round = await freshRound();
  const { receiver, deliveriesBecome } = await subscribe(round.board, onTestFinished);
  receiver.answer = (response) => response.writeHead(307, { location: "/moved" }).end();

  await round.settle();
  await deliveriesBecome([{ status: "pending", last_status: 307 }]);
  expect(receiver.requests.filter(({ path }) => path !== "/hook")).toEqual([]);

  await api.delete(round.board.path);
  await deliveriesBecome([]);
});

test.concurrent(
  "a webhook is checked, replaced and deleted, and never shows its secret",
  async () => {
    const [id, board, { settings }] = [uniqueId(), await freshBoard(), await Receiver.create()];
    const path = `/v1/webhooks/${id}`;
    const put = (more?) =>
      api.request("PUT", path, { body: { ...settings, board_id: board.id, ...more } });

    const withPassword = settings.url.replace("//", "//user:password@");
    for (const bad of [
      { secret: "not base64!" },
      { secret: "whsec_" },
      { url: "hook" },
      { url: withPassword },
    ]) {
      const reply = await put(bad);
      expect([reply.status, reply.body.errors[0].path]).toEqual([400, Object.keys(bad)[0]]);
    }
    expect(outcome(await put({ board_id: uniqueId() }))).toBe("404 board_not_found");

    const [made, repeated] = [await put(), await put()];
    const shown = {
      webhook_id: id,
      url: settings.url,
      board_id: board.id,
      events: ["round.settled"],
      created_at: made.body.created_at,
    };
    expect([made.status, repeated.status]).toEqual([201, 200]);
    expect([made.body, repeated.body, await api.get(path)]).toEqual([shown, shown, shown]);
    expect(await api.list("/v1/webhooks?limit=2")).toContainEqual(shown);
    expect(outcome(await api.request("POST", `${path}/deliveries/none/retry`))).toBe(
      "404 not_found",
    );

    await api.delete(path);
    expect(outcome(await api.request("GET", path))).toBe("404 not_found");
  },
);
