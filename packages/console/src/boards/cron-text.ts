import { CronExpressionParser } from "cron-parser";
import cronstrue from "cronstrue";

/** Such as "At 00:00, only on Monday". Undefined for an expression that cannot be read. */
export function describeCron(cron: string): string | undefined {
  try {
    return cronstrue.toString(cron, { use24HourTimeFormat: true, logicalAndDayFields: false });
  } catch {
    return undefined;
  }
}

export function nextStartOf(cron: string, zone: string, after = new Date()): string | undefined {
  try {
    return CronExpressionParser.parse(cron, { tz: zone, currentDate: after }).next().toISOString()!;
  } catch {
    return undefined;
  }
}
