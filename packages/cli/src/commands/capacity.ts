import { UserError } from "@laurel/shared/config";
import { Command, InvalidArgumentError } from "commander";
import { describePlan } from "../capacity/describe.ts";
import { measuredFor } from "../capacity/measured.ts";
import {
  completeWorkload,
  contradictionIn,
  planCapacity,
  type Workload,
} from "../capacity/plan.ts";

const EXPONENTS: Record<string, number> = { "": 0, k: 3, m: 6 };
const HELP = `
Numbers may end in k or m.

Example:
  laurel capacity --players 20m --peak-players 1m --hot-days 7`;

function amount(least: number, most = 1e12): (text: string) => number {
  return (text) => {
    const [, digits, unit = ""] = /^(\d+(?:\.\d+)?)([km]?)$/.exec(text.toLowerCase()) ?? [];
    const value = Number(`${digits}e${EXPONENTS[unit]}`);
    if (value >= least && value <= most) return value;

    throw new InvalidArgumentError(`Give a number from ${least} to ${most.toLocaleString("en")}.`);
  };
}

export function capacityCommand(): Command {
  return new Command("capacity")
    .description("work out the servers, disk and copies that a game needs")
    .requiredOption("--players <n>", "players a day", amount(1))
    .option("--rounds <n>", "rounds a day (default: 288)", amount(0.001))
    .option(
      "--rounds-per-player <n>",
      "rounds that a player plays a day (default: 3)",
      amount(0.001),
    )
    .option("--scores-per-entry <n>", "scores sent for a player in a round (default: 1)", amount(1))
    .option(
      "--peak-players <n>",
      "players in the busiest round (default: 5 times the average)",
      amount(1),
    )
    .option("--peak-seconds <n>", "time in which its scores arrive (default: 60)", amount(1))
    .option("--no-batched", "game servers send one score a request")
    .option("--id-bytes <n>", "size of a player's id (default: 36, a UUID)", amount(1, 128))
    .option(
      "--attribute-bytes <n>",
      "size of a score's attributes as JSON (default: 46)",
      amount(0, 1024),
    )
    .option("--reads <n>", "reads a second at the peak (default: 1 for 400 players)", amount(0))
    .option("--top-percent <n>", "share of reads for the Top 100 (default: 70)", amount(0, 100))
    .option("--season-players <n>", "players in a season (default: --players)", amount(1))
    .option("--seasons <n>", "seasons in the ranking store at once (default: 1)", amount(0))
    .option(
      "--derived-boards <n>",
      "boards that are folded from the rounds (default: 0)",
      amount(0),
    )
    .option("--derived-days <n>", "days that one of their rounds covers (default: 30)", amount(0))
    .option("--rank-days <n>", "days that a settled round stays there (default: 1)", amount(0))
    .option("--hot-days <n>", "days that a round stays in MySQL (default: 30)", amount(0))
    .option("--retention-days <n>", "days in Kafka and ClickHouse (default: 365)", amount(1))
    .option("--headroom <n>", "times the peak that copies must take (default: 2)", amount(1, 100))
    .option("--json", "print the workload and the plan as JSON")
    .addHelpText("after", HELP)
    .action(({ json, ...given }: Workload & { json?: boolean }) => {
      const workload = completeWorkload(given);
      const contradiction = contradictionIn(workload);
      if (contradiction) throw new UserError(contradiction);

      const plan = planCapacity(workload, measuredFor(workload));
      console.log(json ? JSON.stringify({ workload, plan }) : describePlan(workload, plan));
    });
}
