import { expect } from "vitest";
import { EXTREME_SCORES } from "../extreme-scores.ts";
import { rewriteAnswer } from "../proxy.ts";
import { rowsOf, type Case } from "./case.ts";

const ODD_IDS = [
  ...["a/b", "a\\b", "a b+c", " edge ", "50%", "%2F", "%2e%2e", "../x", "...", "?a=1&b#c", "a;b,c"],
  ...['"quoted"', "<b>&amp;", "null", "__proto__", "007", "1e3", "clan:red", "$(x){y}[z]|'"],
  ...["é", "e\u0301", "玩家", "🎲", "\u202eright", "a\u2028b", "\ufeffmark", "ü".repeat(64)],
];

const LATER_FIELD = { deep: [1.5e300, null, true, { '"}': "\\\n\u0000🎲" }, []], empty: {} };

/** Adds a field to every object but the attributes, and gives a status that no server has yet. */
function fromTheFuture(body: string): string {
  const grow = (key: string, value: unknown) => {
    if (key === "status") return "frozen";
    if (value?.constructor !== Object || key === "attributes" || key === "segments") return value;
    return { added_before: LATER_FIELD, ...(value as object), added_after: "x" };
  };
  return JSON.stringify(JSON.parse(body, grow), null, 2);
}

export const valueCases: Case[] = [
  {
    name: "odd ids survive in bodies, paths and answers",
    async run({ round, call }) {
      const scores = ODD_IDS.map((user_id, index) => ({ user_id, score: 100 - index }));
      const rows = scores.map(({ user_id, score }, index) => [index + 1, user_id, score]);

      const { receipt: after } = await call("post", { scores });

      expect(rowsOf(await call("lookup", { user_ids: ODD_IDS, after }))).toEqual(rows);
      expect(rowsOf(await round.read(`/entries?after=${after}`))).toEqual(rows);
      for (const [rank, user_id] of rows) {
        expect((await call("player", { user_id, after })).entry).toMatchObject({ rank, user_id });
      }
    },
  },
  {
    name: "an id that a URL would resolve is refused unsent",
    async run({ proxy, attempt }) {
      for (const user_id of ["..", ".", ""]) {
        expect((await attempt("around", { user_id })).error?.code).toBe("invalid_request");
      }
      expect(proxy.seen).toEqual([]);
    },
  },
  ...EXTREME_SCORES.map(({ decimals, scores }): Case => ({
    name: `scores with ${decimals} decimals keep every digit`,
    board: { decimals, subscore_order: "desc" },
    async run({ round, call }) {
      const posted = scores.map((score) => ({
        user_id: `for${score}`,
        score,
        subscore: 1 - 2 ** 53,
      }));

      const { receipt: after } = await call("post", { scores: posted });

      expect((await call("top", { after })).items).toMatchObject(posted);
      expect((await round.read(`/entries?after=${after}`)).items).toMatchObject(posted);
    },
  })),
  {
    name: "attributes and times come back as they were sent",
    async run({ call }) {
      const attributes = {
        map: 'the "pit"\n\\ 🎲',
        kills: 7,
        share: 0.1,
        gold: 1.5e300,
        won: false,
      };
      const finished_at = "2026-03-14T20:30:00.123+02:00";

      const { receipt: after } = await call("post", {
        scores: [{ user_id: "ana", score: 1, finished_at, attributes }],
      });

      const { entry } = await call("player", { user_id: "ana", after });
      expect(entry.attributes).toEqual(attributes);
      expect(Date.parse(entry.finished_at)).toBe(Date.parse(finished_at));
    },
  },
  {
    name: "unknown fields and words are skipped",
    async run({ round, proxy, call }) {
      await round.post([{ user_id: "ana", score: 5 }]);
      proxy.plan(...Array(3).fill(rewriteAnswer(fromTheFuture)));

      const { receipt } = await call("post", { scores: [{ user_id: "bo", score: 9 }] });
      const page = await call("top", { after: receipt });

      expect(page).toMatchObject({ ...round.names, status: "frozen", total: 2 });
      expect(rowsOf(page)).toEqual([
        [1, "bo", 9],
        [2, "ana", 5],
      ]);
      expect(await call("round")).toMatchObject({ ...round.names, rules: { order: "desc" } });
    },
  },
];
