import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseDefinition } from "./definitions.ts";

const RELEASED = new URL("../../../../test/upgrades/fixtures/0.1.0/kafka.jsonl", import.meta.url);
const board = readFileSync(RELEASED, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(JSON.parse(line).at(-1)))
  .find((record) => record?.type === "board");

test("a board that an earlier release stored gets the defaults of the settings added since", () => {
  expect(board.rules.finishWindow).toBeUndefined();
  expect(parseDefinition(["board"], board).rules.finishWindow).toBe("any");
});

test("a row that is damaged, or of another type, is refused with its cure", () => {
  expect(() => parseDefinition(["board"], { ...board, rules: null })).toThrow("laurel replay");
  expect(() => parseDefinition(["round"], board)).toThrow("a round that cannot be read");
});
