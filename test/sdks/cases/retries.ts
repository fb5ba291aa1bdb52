import { expect } from "vitest";
import { waitFor } from "../../support/index.ts";
import { answerWith, cutAnswer, dropAnswer, passAfter, refuse, withholdAnswer } from "../proxy.ts";
import { rowsOf, type Case } from "./case.ts";

const scores = [{ user_id: "ana", score: 30, event_id: "match-1" }];

function waitsForRetryAfter(status: number, code: string): Case {
  return {
    name: `a ${status} waits for Retry-After`,
    async run({ proxy, call }) {
      proxy.plan(refuse(status, code, "2"));

      expect(await call("post", { scores })).toMatchObject({ accepted: 1 });
      expect(proxy.seen).toHaveLength(2);
      expect(proxy.seen[1].at - proxy.seen[0].at).toBeGreaterThanOrEqual(2000);
    },
  };
}

export const retryCases: Case[] = [
  {
    name: "a retry counts once, and keeps its finished_at",
    board: { keep: "sum" },
    async run({ proxy, call }) {
      proxy.plan(dropAnswer, cutAnswer);

      const { receipt } = await call("post", { scores });

      expect(proxy.seen.map(({ status }) => status)).toEqual([202, 202, 202]);
      expect(new Set(proxy.seen.map(({ body }) => body)).size).toBe(1);
      const sentAt = Date.parse(JSON.parse(proxy.seen[0].body).scores[0].finished_at);
      const { entry } = await call("player", { user_id: "ana", after: receipt });
      expect([entry.score, Date.parse(entry.finished_at)]).toEqual([30, sentAt]);
    },
  },
  waitsForRetryAfter(429, "rate_limited"),
  waitsForRetryAfter(503, "unavailable"),
  {
    name: "Retry-After may be a date",
    async run({ proxy, call }) {
      const until = new Date(Date.now() + 4000).toUTCString();
      proxy.plan(refuse(503, "unavailable", until));

      await call("top");

      expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(until));
    },
  },
  {
    name: "a wait of over a minute is left to the caller",
    async run({ proxy, attempt }) {
      proxy.plan(refuse(429, "rate_limited", "61"));

      expect((await attempt("top")).error).toMatchObject({ code: "rate_limited", status: 429 });
      expect(proxy.seen).toHaveLength(1);
    },
  },
  {
    name: "round_closed is final",
    async run({ round, proxy, attempt }) {
      await round.settle();

      const { error } = await attempt("post", { scores });

      expect(error).toMatchObject({ code: "round_closed", status: 409, may_have_counted: false });
      expect(proxy.seen).toHaveLength(1);
    },
  },
  {
    name: "a refusal after a lost answer says that the score may have counted",
    async run({ round, proxy, attempt }) {
      proxy.plan(
        dropAnswer,
        passAfter(() => round.settle()),
      );

      const { error } = await attempt("post", { scores });

      expect(error).toMatchObject({ code: "round_closed", may_have_counted: true });
      expect(rowsOf(await round.read("/entries"))).toEqual([[1, "ana", 30]]);
    },
  },
  {
    name: "a refusal that is cut short is asked for again",
    async run({ proxy, attempt }) {
      proxy.plan(cutAnswer);

      const { error } = await attempt("top", { round_id: "no-such-round" });

      expect(error).toMatchObject({ code: "round_not_found", status: 404 });
    },
  },
  {
    name: "half an answer that ends without an error, as in Unity, is asked for again and not kept",
    only: ["C#"],
    async run({ proxy, call }) {
      proxy.plan(answerWith(200, '{"total":1,"stale":fal', { etag: '"cut"' }));

      expect(await call("top")).toMatchObject({ total: 0 });
      expect(proxy.seen[1].headers).not.toHaveProperty("if-none-match");
    },
  },
  {
    name: "a round that is about to open is waited for",
    options: () => ({ retries: 8 }),
    async run({ round, proxy, call }) {
      await round.board.openRound("next", { starts_at: new Date(Date.now() + 2000) });
      proxy.plan(refuse(409, "round_not_open"));

      expect(await call("post", { round_id: "next", scores })).toMatchObject({ accepted: 1 });
    },
  },
  {
    name: "a bad score is final, and is named",
    async run({ proxy, attempt }) {
      const { error } = await attempt("post", {
        scores: [...scores, { user_id: "bo", score: 1.5 }],
      });

      expect(error).toMatchObject({
        code: "invalid_request",
        errors: [{ path: "scores.1.score" }],
      });
      expect(proxy.seen).toHaveLength(1);
    },
  },
  {
    name: "retries end, also when a proxy answers with a page of its own",
    options: () => ({ retries: 2 }),
    async run({ proxy, attempt }) {
      proxy.plan(...Array(4).fill(answerWith(502, "<html>Bad Gateway</html>")));

      expect((await attempt("top")).error).toMatchObject({
        code: "unexpected_answer",
        status: 502,
      });
      expect(proxy.seen).toHaveLength(3);
    },
  },
  {
    name: "a sign-in page is not taken for an answer",
    async run({ proxy, attempt }) {
      proxy.plan(answerWith(200, "<html>Sign in to this network</html>"));

      expect((await attempt("post", { scores })).error).toMatchObject({
        code: "unexpected_answer",
      });
    },
  },
  {
    name: "an answer that never comes is given up on",
    options: () => ({ retries: 1, timeoutMs: 2000 }),
    async run({ proxy, attempt }) {
      proxy.plan(withholdAnswer, withholdAnswer);

      expect((await attempt("top")).error).toMatchObject({ code: "timeout" });
      await waitFor(() => expect(proxy.seen).toHaveLength(2));
    },
  },
  {
    name: "a call can be cancelled while it waits for an answer or a retry",
    async run({ proxy, attempt }) {
      for (const step of [withholdAnswer, refuse(503, "unavailable", "50")]) {
        proxy.plan(step);

        expect(await attempt("top", { cancel_after_ms: 2000 })).toEqual({
          error: { code: "cancelled" },
        });
      }
    },
  },
];
