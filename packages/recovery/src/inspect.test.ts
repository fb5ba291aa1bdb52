import { expect, test, vi } from "vitest";
import { StoreError } from "@laurel/shared/runtime";
import type { Check, Finding } from "@laurel/shared/repair";
import { inspect } from "./inspect.ts";
import type { Scope } from "./scope.ts";

const round = { key: "k", boardId: "cup", roundId: "final" };

function finding(state: Finding["state"], more: Partial<Finding> = {}): Finding {
  return { state, store: "MySQL", round, what: "something", ...more };
}

/** A check whose findings depend on how often it has been run. */
function checkOf(look: (times: number, scope: Scope) => Finding[], isTrusted = false): Check {
  let times = 0;
  return {
    name: "things",
    isTrusted,
    async *run(scope) {
      yield* look(times++, scope);
    },
  };
}

async function reportOf(checks: Check[], { mend = false, waitMs = 500 } = {}) {
  const reported: string[] = [];
  const [advance, waiting, signal] = [vi.fn(), vi.fn(), new AbortController().signal];
  const report = ({ state }: Finding, isMended: boolean) =>
    reported.push(isMended ? "mended" : state);

  await inspect(checks, {}, { mend, waitMs, signal, advance, waiting, report });
  return reported;
}

test.concurrent("owed work is a fault only if it stands still", async () => {
  const slow = checkOf((times) => (times < 5 ? [finding("behind", { progress: times })] : []));
  const stuck = checkOf(() => [finding("behind")]);

  expect(await Promise.all([reportOf([slow]), reportOf([stuck])])).toEqual([[], ["behind"]]);
});

test.concurrent("a round that is always busy with something new is no fault", async () => {
  const busy = checkOf((times) => [finding("behind", { what: `revision ${times} is due` })]);

  expect(await reportOf([busy])).toEqual(["moving"]);
});

test.concurrent("a cure that does not work is given up, and the difference reported", async () => {
  const mend = vi.fn(async () => {});
  const check = checkOf(() => [finding("differs", { mend })]);

  expect(await reportOf([check])).toEqual(["differs"]);
  expect(mend).not.toHaveBeenCalled();
  expect((await reportOf([check], { mend: true })).slice(-2)).toEqual(["mended", "differs"]);
});

test.concurrent("nothing is mended from a store that is known to be wrong", async () => {
  const upstream = checkOf(() => [finding("differs")], true);
  const downstream = checkOf((_, { without }) => (without?.has("k") ? [] : [finding("differs")]));

  expect(await reportOf([upstream, downstream], { mend: true })).toEqual(["differs"]);
});

test.concurrent("a store that stays away fails the comparison", async () => {
  const check = checkOf(() => {
    throw new StoreError("Redis", "refused");
  });

  expect(await reportOf([check])).toEqual(["behind"]);
});
