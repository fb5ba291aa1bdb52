import { expect, test } from "vitest";
import { attributeValues } from "./attribute-value.ts";

const valueOf = (value) => attributeValues(JSON.stringify({ clan: value }), ["clan"])[0];

test("a value is read as text", () => {
  const longest = "é".repeat(32);
  expect([12, "12", true, "a:b", longest].map(valueOf)).toEqual([
    "12",
    "12",
    "true",
    "a:b",
    longest,
  ]);
});

test("one that is missing, empty, too long or not plain text is none", () => {
  for (const value of [undefined, "", "é".repeat(33), "a\tb", "\ud800"]) {
    expect(valueOf(value)).toBeNull();
  }
  expect(attributeValues(null, ["clan", "constructor"])).toEqual([null, null]);
});
