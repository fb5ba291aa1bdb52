import { expect, test } from "vitest";
import { check } from "./testing/read.ts";

test("a segment's column is found however it is spelt, and scores in no segment are counted", async () => {
  const file = "user_id,score,Country,Build No,Level\na,1,BR,1.10,1\nb,2,,12,3\n";
  const { scores, notes } = await check(file, {}, { segments: ["country", "buildNo", "club"] });

  expect(scores.map(({ attributes }) => attributes)).toEqual([
    { country: "BR", buildNo: "1.10", level: 1 },
    { buildNo: 12, level: 3 },
  ]);
  expect(notes.join("\n")).toMatch(/no segment of "country": 1 score, from \w+ 3/);
  expect(notes.join("\n")).toMatch(/no segment of "club": 2 scores/);
});
