// One table of cases, for every SDK. Each case has its own board, proxy and client.
import { describe, test } from "vitest";
import { freshRound, system } from "../support/index.ts";
import type { Case, Context } from "./cases/case.ts";
import { gameServerCases } from "./cases/game-server.ts";
import { readCases } from "./cases/reads.ts";
import { retryCases } from "./cases/retries.ts";
import { valueCases } from "./cases/values.ts";
import { DRIVERS, type Language } from "./drivers.ts";
import { FaultyProxy } from "./proxy.ts";

const CASES = [...retryCases, ...valueCases, ...readCases, ...gameServerCases];

async function runCase({ board, options, run }: Case, language: Language): Promise<void> {
  const round = await freshRound(board);
  const proxy = new FaultyProxy(system.url);
  const driver = await DRIVERS[language]({
    url: await proxy.listen(),
    keys: [system.adminKey],
    retries: 6,
    timeoutMs: 60_000,
    ...(await options?.()),
  });

  const attempt: Context["attempt"] = (op, command) =>
    driver.run({ op, ...round.names, ...command });
  const call: Context["call"] = async (op, command) => {
    const { value, error } = await attempt(op, command);
    if (error) throw new Error(`${op} failed: ${JSON.stringify(error)}`);
    return value;
  };

  try {
    await run({ round, proxy, attempt, call });
  } finally {
    await driver.stop();
    proxy.close();
  }
}

describe.concurrent.each(Object.keys(DRIVERS) as Language[])("%s", (language) => {
  for (const item of CASES.filter(({ only }) => only?.includes(language) ?? true)) {
    test(item.name, { timeout: 90_000 }, () => runCase(item, language));
  }
});
