import type { Ledger } from "@laurel/shared/ledger";
import { Histogram } from "prom-client";
import type { Alarm } from "../alarm.ts";
import { advance, dueAtOf } from "../calendar/life.ts";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { dueRounds, nextDueAt } from "./round-queries.ts";
import { changeRounds } from "./round-store.ts";

const ROUNDS_PER_WRITE = 500;

/** How soon a round made through another copy, or a step of the clock, is noticed. */
const REST_MS = 500;

const lateness = new Histogram({
  name: "laurel_round_step_delay_seconds",
  help: "From when a round was due to open, end or close until that was logged",
  buckets: [0.025, 0.05, 0.1, 0.25, 1, 5, 60],
});

/** Moves on the rounds whose time has come, or rests until one's does. Call it in a loop. */
export async function keepTime(
  ledger: Ledger,
  writer: DefinitionWriter,
  alarm: Alarm,
): Promise<void> {
  const waitMs = (await nextDueAt(ledger)) - Date.now();
  if (waitMs > 0) return alarm.rest(REST_MS, waitMs);

  const dueTimes = await writer.write(async ({ sql, now }) => {
    const moved: number[] = [];
    await changeRounds(sql, await dueRounds(sql, now, ROUNDS_PER_WRITE), (round) => {
      const next = advance(round, now);
      if (next !== round) moved.push(dueAtOf(round)!);
      return next;
    });
    return moved;
  });

  for (const dueAt of dueTimes) lateness.observe((Date.now() - dueAt) / 1000);
}
