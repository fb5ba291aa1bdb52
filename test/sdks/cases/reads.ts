import { expect } from "vitest";
import { freshBoard, waitFor } from "../../support/index.ts";
import { playerToken } from "../../support/tokens.ts";
import { cutStream, refuse } from "../proxy.ts";
import { rowsOf, type Case } from "./case.ts";

const COUNTRY = "Côte d'Ivoire: a+b & c";
const scores = [
  { user_id: "ana", score: 40, attributes: { country: "BR", clan: "red" } },
  { user_id: "bo", score: 30, attributes: { country: COUNTRY, clan: "blue" } },
  { user_id: "cy", score: 20, attributes: { country: COUNTRY, clan: "red" } },
  { user_id: "dé", score: 10, attributes: { country: COUNTRY, clan: "blue" } },
];
const ROWS = scores.map(({ user_id, score }, index) => [index + 1, user_id, score]);

const token = () => playerToken({ sub: "bo" });
const expiredToken = () => playerToken({ sub: "bo", exp: 1000 });
const asPlayer = async () => ({ keys: [await token()] });

export const readCases: Case[] = [
  {
    name: "a player reads the top, their rank, their neighbours and their friends",
    options: asPlayer,
    async run({ round, call }) {
      await round.post(scores);

      expect(rowsOf(await call("top"))).toEqual(ROWS);
      expect((await call("player", { user_id: "bo" })).entry).toMatchObject({
        rank: 2,
        top_percent: 50,
      });
      expect((await call("player", { user_id: "nobody" })).entry).toBeNull();
      expect(rowsOf(await call("around", { user_id: "bo" }))).toEqual(ROWS.slice(0, 3));
      expect(rowsOf(await call("lookup", { user_ids: ["dé", "ana"] }))).toEqual([ROWS[0], ROWS[3]]);
    },
  },
  {
    name: "every entry is read, page after page",
    async run({ round, proxy, call }) {
      const many = Array.from({ length: 1100 }, (_, n) => ({ user_id: `p${n}`, score: 2000 - n }));
      await round.post(many);

      expect(await call("entries")).toMatchObject(many);
      expect(proxy.seen.filter(({ status }) => status === 200)).toHaveLength(2);
    },
  },
  {
    name: "a player reads their segment",
    board: { segments: ["country"] },
    options: asPlayer,
    async run({ round, call }) {
      await round.post(scores);

      const page = await call("top", { segment: ["country", COUNTRY] });
      const { entry } = await call("player", { user_id: "cy" });

      expect(page.items.map(({ rank, user_id }) => rank + user_id)).toEqual(["1bo", "2cy", "3dé"]);
      expect(entry.segments).toEqual({ country: { value: COUNTRY, rank: 2, total: 3 } });
    },
  },
  {
    name: "a player lists the segments",
    only: ["JavaScript", "C#"],
    board: { segments: ["country"] },
    options: asPlayer,
    async run({ round, call }) {
      await round.post(scores);

      expect((await call("segments", { attribute: "country" })).items).toEqual([
        { value: COUNTRY, total: 3 },
        { value: "BR", total: 1 },
      ]);
    },
  },
  {
    name: "a player reads the teams, their members and their own history",
    only: ["JavaScript", "C#"],
    options: asPlayer,
    async run({ round, call }) {
      const source = { board_id: round.board.id, aggregate: "sum", team: "clan", best_members: 1 };
      const { names } = await (await freshBoard({ source })).openRound();
      await round.post(scores);
      await round.settle();

      await waitFor(async () =>
        expect(rowsOf(await call("top", names))).toEqual([
          [1, "clan:red", 40],
          [2, "clan:blue", 30],
        ]),
      );
      expect((await call("members", { ...names, user_id: "clan:blue" })).items).toMatchObject([
        { user_id: "bo", score: 30, counts: true },
        { user_id: "dé", score: 10, counts: false },
      ]);
      expect((await call("history", { user_id: "bo" })).items).toMatchObject([
        { ...round.names, rank: 2, score: 30, total: 4 },
      ]);
    },
  },
  {
    name: "a player reads their cohort",
    board: { league: { divisions: ["bronze", "silver"], cohort_size: 4, promote: 1 } },
    options: asPlayer,
    async run({ round, call }) {
      await round.post(scores);

      const cohort = await waitFor(async () => {
        const page = await call("cohort", { user_id: "bo" });
        expect(rowsOf(page)).toEqual(ROWS);
        return page;
      });

      const { cohort_id } = await round.read("/users/bo/cohort");
      expect(cohort).toMatchObject({ division: "bronze", cohort_id });
      expect(cohort.items.map(({ outcome }) => outcome).join()).toBe("promote,stay,stay,stay");
    },
  },
  {
    name: "the stream is followed across a lost connection, to the round's end",
    only: ["JavaScript", "C#"],
    options: asPlayer,
    async run({ round, proxy, call }) {
      await round.post(scores.slice(3));
      proxy.plan(
        cutStream(": hello\r\n\r\nevent: later\ndata: ?\n\n"),
        refuse(503, "unavailable", "1"),
      );

      const following = call("follow");
      await waitFor(() => expect(proxy.seen[2]?.status).toBe(200));
      await round.post(scores);
      await round.settle();
      const events = await following;

      expect(events.map(({ type }) => type).join()).toMatch(
        /^top(,reconnecting){2}(,top)+,settled$/,
      );
      expect(rowsOf(events[0].page)).toEqual([[1, "dé", 10]]);
      expect(rowsOf(events.at(-2).page)).toEqual(ROWS);
      expect(events.at(-1).round).toMatchObject({ round_id: round.id, revision: 1 });
      expect(proxy.seen[2].at - proxy.seen[1].at).toBeGreaterThanOrEqual(1000);
    },
  },
  {
    name: "a stream can be cancelled, and one that is refused for good ends",
    only: ["JavaScript", "C#"],
    async run({ attempt }) {
      expect((await attempt("follow", { cancel_after_ms: 2000 })).error?.code).toBe("cancelled");
      expect((await attempt("follow", { board_id: "no-such" })).error?.code).toBe(
        "board_not_found",
      );
    },
  },
  {
    name: "a top that has not changed is not downloaded again",
    only: ["C#"],
    async run({ round, proxy, call }) {
      await round.post(scores.slice(0, 1));

      const pages = [await call("top"), await call("top")];

      expect(proxy.seen.map(({ status }) => status)).toEqual([200, 304]);
      expect(pages.map(rowsOf)).toEqual([[ROWS[0]], [ROWS[0]]]);

      await round.post(scores);
      await waitFor(async () => expect(rowsOf(await call("top"))).toEqual(ROWS));
    },
  },
  {
    name: "an expired token is renewed once for all who wait, though the login service fails at first",
    only: ["C#"],
    options: async () => ({ keys: ["", await expiredToken(), await token(), "one too many"] }),
    async run({ proxy, call }) {
      expect(await call("players-at-once", { user_ids: ["ana", "bo", "cy"] })).toHaveLength(3);
      await call("top");

      const used = proxy.seen.map(({ headers }) => headers.authorization);
      expect(new Set(used).size).toBe(2);
    },
  },
  {
    name: "the stream renews its token too",
    only: ["C#"],
    options: async () => ({ keys: [await expiredToken(), await token()] }),
    async run({ round, call }) {
      await round.settle();

      expect((await call("follow")).map(({ type }) => type)).toEqual(["top", "settled"]);
    },
  },
  {
    name: "a token that stays refused is final",
    options: async () => ({ keys: [await expiredToken()] }),
    async run({ proxy, attempt }) {
      expect((await attempt("top")).error).toMatchObject({ code: "unauthorized", status: 401 });
      expect(proxy.seen.length).toBeLessThanOrEqual(2);
    },
  },
];
