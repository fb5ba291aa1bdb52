import { Problem } from "@laurel/shared/contracts";
import { StoreError } from "@laurel/shared/runtime";
import { expect, test } from "vitest";
import { freshnessOf, nameOf, standsIn } from "./freshness.ts";

const view = {
  round: { key: "r" },
  status: "settled",
  result: { revision: 1 },
  board: { version: 1 },
};

test("a snapshot is served, then served while it is renewed, and then waited for", () => {
  const at = (ageMs: number) => freshnessOf({ ...view }, ageMs, view);
  expect([0, 500, 501, 750, 751].map(at)).toEqual([
    "fresh",
    "fresh",
    "ageing",
    "ageing",
    "expired",
  ]);
});

test.each([{ status: "closing" }, { result: { revision: 2 } }, { board: { version: 2 } }])(
  "after the change %j, only a snapshot that says it is stale is served",
  (change) => {
    const changed = { ...view, ...change };

    expect(nameOf(changed)).not.toBe(nameOf(view));
    expect(freshnessOf(view, 0, changed)).toBe("expired");
    expect(freshnessOf({ ...view, stale: true }, 0, changed)).toBe("fresh");
    expect(freshnessOf({ ...view, stale: true }, 751, changed)).toBe("expired");
  },
);

test("the last good snapshot covers ten minutes of an outage, and no other failure", () => {
  const last = { top: { asOf: 0 } };
  const outage = new StoreError("Redis", "away");

  expect(standsIn(last, outage, 600_000)).toBe(true);
  expect(standsIn(last, new Problem("rebuilding", ""), 0)).toBe(true);
  expect(standsIn(last, outage, 600_001)).toBe(false);
  expect(standsIn(last, new Problem("round_not_found", ""), 0)).toBe(false);
  expect(standsIn(last, new TypeError(), 0)).toBe(false);
});
