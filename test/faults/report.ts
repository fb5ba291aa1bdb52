import { groupBy } from "@laurel/shared/runtime";
import { acceptedWithout } from "./check/during-faults.ts";
import type { Step } from "./clients/history.ts";
import { PHASES } from "./nemesis/phases.ts";
import type { WaveOutcome } from "./nemesis/wave.ts";
import type { Run } from "./run.ts";
import { seconds } from "./time.ts";

const PROBLEMS_SHOWN = 60;

export type Report = ReturnType<typeof summarise>;

export function summarise(run: Run, waves: WaveOutcome[], problems: string[]) {
  const { history, sightings, fired } = run;
  const rounds = [...history.rounds.values()];
  const steps = rounds.flatMap((round) => [...round.steps.values()].flat());
  const count = (isScore: boolean, outcome: Step["outcome"]) =>
    steps.filter((step) => (step.kind === "score") === isScore && step.outcome === outcome).length;

  const counts = {
    "faults fired": fired.length,
    "scores accepted": count(true, "accepted"),
    "scores refused": count(true, "refused"),
    "scores left in doubt": count(true, "unknown"),
    "tries with no clear answer": run.http.scoreAnswers.filter(
      ({ status }) => status === 0 || status >= 500,
    ).length,
    "202s with MySQL down": acceptedWithout("mysql", run),
    "202s with Redis down": acceptedWithout("redis", run),
    "players corrected": count(false, "accepted"),
    matches: run.workload.matches.onSchedule.length,
    "rounds planned ahead": run.workload.organiser.planned.size,
    "approvals by hand": run.workload.reviewer.approvals.size,
    "bans and liftings": history.bans.length,
    voids: history.voids.length,
    erasures: history.erasures.length,
    rounds: rounds.length,
    "rounds archived": rounds.filter((round) => round.isArchived).length,
    revisions: [...sightings.revisions.values()].reduce((sum, revision) => sum + revision, 0),
    "fresh pages read": sightings.pages.fresh,
    "stale pages read": sightings.pages.stale,
  };

  return { problems: [...new Set(problems)], counts, fired, waves };
}

export function describeWave({ fired, tookMs, last }: WaveOutcome): string {
  const from = Math.min(...fired.map((each) => each.from));
  const to = Math.max(...fired.map((each) => each.to));
  const names = fired.map(({ fault }) => fault.name).join(", ");

  return `${seconds(from)} to ${seconds(to)}: ${names}. Recovered in ${seconds(tookMs)} (${last}).`;
}

export function formatReport({ problems, counts, fired, waves }: Report): string {
  const row = (name: string, cells: unknown[]) =>
    name.padEnd(40) + cells.map((cell) => String(cell).padStart(10)).join("");

  const faults = [...groupBy(fired, ({ fault }) => fault.name)].map(([name, all]) =>
    row(
      name,
      PHASES.map((phase) => all.filter(({ phases }) => phases.includes(phase)).length),
    ),
  );

  return [
    row("Faults that fired, during", [...PHASES]),
    ...faults.sort(),
    "",
    ...Object.entries(counts).map(([name, count]) => row(name, [count])),
    "",
    ...slowest(
      "recovery",
      waves.filter((wave) => !wave.replaysLog),
    ),
    ...slowest(
      "refill of an empty MySQL",
      waves.filter((wave) => wave.replaysLog),
    ),
    problems.length === 0 ? "No problems found." : `${problems.length} problems:`,
    ...problems.slice(0, PROBLEMS_SHOWN),
  ].join("\n");
}

function slowest(name: string, waves: WaveOutcome[]): string[] {
  const [wave] = waves.toSorted((a, b) => b.tookMs - a.tookMs);
  return wave ? [`Slowest ${name}: ${seconds(wave.tookMs)} (${wave.last})`] : [];
}
