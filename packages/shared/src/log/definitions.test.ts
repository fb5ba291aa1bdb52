import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rulesForRound } from "../ranking/index.ts";
import { decodeRecord } from "./codec.ts";
import { definitionMessage, definitionSchema } from "./definitions.ts";

const fixture = new URL("../../../../test/upgrades/fixtures/0.1.0/kafka.jsonl", import.meta.url);
const released = readFileSync(fixture, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(([topic]) => topic === "definitions")
  .map(([, , , value]) => decodeRecord(definitionSchema, Buffer.from(value)).record);

const [board, round] = ["board", "round"].map((type) => released.find((d) => d.type === type));
const versionOf = (definition) => JSON.parse(definitionMessage(definition).value).v;
const withRules = (definition, rules) => ({
  ...definition,
  rules: { ...definition.rules, ...rules },
});

test("what 0.1.0 could have written is still written as version 1", () => {
  const remade = { ...round, rules: rulesForRound({ ...round.rules, keep: "best" }) };

  expect(new Set([...released, remade].map(versionOf))).toEqual(new Set([1]));
  expect(released.filter((definition) => definition.rules?.zeroKeepsTime)).toEqual([]);
});

const points = { incarnation: "i", boardId: "b", aggregate: "points", points: [125] };

test.each(
  Object.entries({
    "a board's finish window": withRules(board, { finishWindow: "round" }),
    "a round's finish window": withRules(round, { finishWindow: "round" }),
    "a board's best_of": withRules(board, { bestOf: 3 }),
    "a round's min_rounds": withRules(round, { minRounds: 2 }),
    "a new round that sums": { ...round, rules: rulesForRound({ ...round.rules, keep: "sum" }) },
    "fractional points": withRules({ ...board, source: points }, { decimals: 1 }),
    "a score format": { ...board, scoreFormat: "duration" },
    "a pause": { ...board, paused: true },
    "a review": { ...board, review: { seconds: null } },
    "a schedule's end": { ...board, schedule: { everySeconds: 60, endsAt: 5 } },
    "an approval": { ...round, approvals: [{ revision: 1, at: 5 }] },
    "a tier by score": { ...board, rewards: [{ tier: "gold", maxScore: 5 }] },
    "a prize": { ...board, rewards: [{ tier: "gold", top: 1, prize: "5" }] },
  }),
)("%s makes a record of version 2, which reads back whole", (_, definition) => {
  const { value } = definitionMessage(definition);

  expect(versionOf(definition)).toBe(2);
  expect(decodeRecord(definitionSchema, Buffer.from(value)).record).toEqual(definition);
});
