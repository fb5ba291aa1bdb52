import { expect } from "vitest";
import { api, freshBoard, waitFor } from "../../support/index.ts";
import { Receiver } from "../../system/round-service/receiver.ts";
import { dropAnswer, pass, passAfter, refuse } from "../proxy.ts";
import { rowsOf, type Case } from "./case.ts";

export const gameServerCases: Case[] = [
  {
    name: "a match reaches each of its boards once, and finds its round by its time",
    only: ["JavaScript", "Go"],
    board: { keep: "sum" },
    async run({ round, proxy, call }) {
      const yearly = await freshBoard({ keep: "sum", schedule: { cron: "0 0 1 1 *" } });
      const current = await waitFor(() => api.get(`${yearly.path}/rounds/current`));
      const result = { user_id: "ana", score: 7, event_id: "match-1" };
      proxy.plan(dropAnswer);

      const { receipts } = await call("match", {
        scores: [
          { ...result, ...round.names },
          { ...result, board_id: yearly.id },
        ],
      });

      expect(proxy.seen[1].body).toBe(proxy.seen[0].body);
      expect(receipts).toMatchObject([round.names, { round_id: current.round_id }]);
      for (const { receipt, ...names } of receipts) {
        expect(rowsOf(await call("top", { ...names, after: receipt }))).toEqual([[1, "ana", 7]]);
      }
    },
  },
  {
    name: "a queue batches, counts each score once, and reports the bad ones alone",
    only: ["JavaScript", "Go"],
    board: { keep: "sum" },
    async run({ round, proxy, call }) {
      const scores = Array.from({ length: 300 }, (_, n) => ({
        user_id: `p${n}`,
        score: n % 10 === 0 ? 0.5 : 1000 - n,
        event_id: "match-1",
      }));
      const [good, bad] = [true, false].map((isWhole) =>
        scores.filter(({ score }) => Number.isInteger(score) === isWhole),
      );
      proxy.plan(refuse(429, "rate_limited", "1"), pass, dropAnswer, dropAnswer, dropAnswer);

      const undelivered = await call("queue", { scores });
      await round.settle();

      expect(undelivered).toEqual(
        Object.fromEntries(bad.map((s) => [s.user_id, "invalid_request"])),
      );
      expect(rowsOf(await round.read("/entries?limit=1000"))).toEqual(
        good.map(({ user_id, score }, index) => [index + 1, user_id, score]),
      );
      expect(proxy.seen.length).toBeLessThan(20);
      expect(proxy.seen[1].at - proxy.seen[0].at).toBeGreaterThanOrEqual(1000);

      const sent = proxy.seen.flatMap(({ body }) => JSON.parse(body).scores);
      expect(new Set(sent.map((score) => score.user_id + score.finished_at)).size).toBe(300);
    },
  },
  {
    name: "a queue reports every score for a closed round, after one request",
    only: ["JavaScript", "Go"],
    async run({ round, proxy, call }) {
      await round.settle();
      const scores = Array.from({ length: 50 }, (_, n) => ({ user_id: `p${n}`, score: n }));

      expect(Object.values(await call("queue", { scores }))).toEqual(
        Array(50).fill("round_closed"),
      );
      expect(proxy.seen).toHaveLength(1);
    },
  },
  {
    name: "a queue sheds the results that have no round on a schedule",
    only: ["Go"],
    async run({ call }) {
      const yearly = await freshBoard({ schedule: { cron: "0 0 1 1 *" } });
      const { round_id } = await waitFor(() => api.get(`${yearly.path}/rounds/current`));
      const scores = [
        { user_id: "late", score: 3, finished_at: "2020-01-01T00:00:00Z" },
        { user_id: "timely", score: 2 },
        { user_id: "later", score: 1, finished_at: "2021-01-01T00:00:00Z" },
      ];

      const undelivered = await call("queue", { board_id: yearly.id, round_id: "", scores });

      expect(Object.keys(undelivered)).toEqual(["late", "later"]);
      await waitFor(async () =>
        expect(rowsOf(await yearly.round(round_id).read("/entries"))).toEqual([[1, "timely", 2]]),
      );
    },
  },
  {
    name: "rewards are those of one revision, though another comes between two pages",
    only: ["Go"],
    board: { rewards: [{ tier: "gold", top: 1100, prize: { coins: 5 } }] },
    async run({ round, proxy, call }) {
      await round.post(Array.from({ length: 1101 }, (_, n) => ({ user_id: `p${n}`, score: -n })));
      await round.settle();
      const revise = () => round.correct({ hide: ["p0"] }).then(() => round.waitForRevision(2));
      proxy.plan(pass, passAfter(revise));

      const { revision, items } = await call("rewards", { revision: 1 });

      expect(proxy.seen.map(({ status }) => status)).toEqual([200, 409, 200, 200]);
      expect([revision, items.length]).toEqual([2, 1101]);
      expect(items[0]).toEqual({ user_id: "p1", rank: 1, tier: "gold", prize: { coins: 5 } });
      expect(items.at(-1)).toEqual({ user_id: "p0", rank: null, tier: "" });
    },
  },
  {
    name: "rewards of an earlier revision than the webhook's are never given",
    only: ["Go"],
    options: () => ({ retries: 1 }),
    async run({ round, attempt }) {
      await round.settle();

      expect((await attempt("rewards", { revision: 2 })).error?.code).toBe("conflict");
    },
  },
  {
    name: "a webhook verifies only as it was sent",
    only: ["JavaScript", "Go"],
    async run({ round, call, attempt }) {
      const receiver = await Receiver.create();
      const path = `/v1/webhooks/${round.board.id}`;
      await receiver.listen();
      try {
        await api.put(path, { ...receiver.settings, board_id: round.board.id });
        await round.settle();
        await waitFor(() => expect(receiver.requests).not.toEqual([]));
      } finally {
        receiver.close();
        await api.delete(path);
      }
      const webhook = { ...receiver.requests[0], secret: receiver.secret };
      const forged = { ...webhook, body: webhook.body.replace('"revision":1', '"revision":2') };

      expect(await call("verify", { webhook })).toMatchObject({
        type: "round.settled",
        data: { ...round.names, revision: 1 },
      });
      expect((await attempt("verify", { webhook: forged })).error?.code).toBe("invalid_signature");
    },
  },
];
