// The manual's recipe for scores past 2^53, taken from its page.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshRound } from "../support/index.ts";
import { ROOT } from "./toolchains.ts";

const page = await readFile(join(ROOT, "docs", "sdks.md"), "utf8");
const [, recipe] = page.match(/^## Scores past 2\^53$.*?^```js\n(.*?)^```/ms)!;
const { toScore, fromScore } = new Function(`${recipe}; return { toScore, fromScore };`)();

test("large amounts rank in their order, and come back", async () => {
  const amounts = [
    ...[(10n ** 26n - 1n) * 10n ** 90_044n, 15n * 10n ** 307n, 10n ** 26n, 10n ** 26n - 1n],
    ...[10n ** 26n - 2n, 2n ** 64n + 1n, 2n ** 64n, 2n ** 53n + 1n, 2n ** 53n, 100n, 99n, 1n, 0n],
  ];
  const round = await freshRound({ subscore_order: "desc" });

  await round.post(amounts.toReversed().map((amount, n) => ({ user_id: n, ...toScore(amount) })));

  expect((await round.read("/entries")).items.map(fromScore)).toEqual(amounts);
});

test("the page's table follows from the recipe", () => {
  for (const amount of [42n, 2n ** 64n, 15n * 10n ** 307n]) {
    const { score, subscore } = toScore(amount);
    expect(page).toMatch(new RegExp(`\\| ${score} +\\| ${subscore} +\\|`));
  }
});
