import { writeFile } from "node:fs/promises";
import { availableParallelism, cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, Command } from "commander";
import { cpuTable, figureTable, isMet, ratioOf } from "./figures.ts";
import { atRestScenario } from "./scenarios/ageing/at-rest.ts";
import { foldsScenario } from "./scenarios/ageing/folds.ts";
import { pastRoundsScenario } from "./scenarios/ageing/past-rounds.ts";
import { revisionScenario } from "./scenarios/ageing/revision.ts";
import { smallRoundsScenario } from "./scenarios/ageing/small-rounds.ts";
import { keysScenario } from "./scenarios/keys.ts";
import { largeScenario } from "./scenarios/large.ts";
import { leagueScenario } from "./scenarios/league.ts";
import { matchesScenario } from "./scenarios/matches.ts";
import { overloadScenario } from "./scenarios/overload.ts";
import { peakScenario } from "./scenarios/peak.ts";
import { readersScenario } from "./scenarios/readers.ts";
import { reportsScenario } from "./scenarios/reports.ts";
import { roundScenario } from "./scenarios/round.ts";
import { searchScenario } from "./scenarios/search.ts";
import { seasonScenario } from "./scenarios/season.ts";
import { segmentsScenario } from "./scenarios/segments.ts";
import { shapesScenario } from "./scenarios/shapes.ts";
import { sizesScenario } from "./scenarios/sizes.ts";
import { streamScenario } from "./scenarios/stream.ts";
import { syncScenario } from "./scenarios/sync.ts";
import { teamsScenario } from "./scenarios/teams.ts";
import { undoScenario } from "./scenarios/undo.ts";
import { BenchSystem, Interrupted, type Results } from "./system.ts";

type Scenario = (results: Results, players: number, release?: string) => Promise<void>;

const onFreshSystem =
  (scenario: (system: BenchSystem, players: number) => Promise<void>): Scenario =>
  (results, players) =>
    BenchSystem.use(results, (system) => scenario(system, players));

/** The name `ageing` stands for all of these. */
const AGEING: Record<string, Scenario> = {
  revision: onFreshSystem(revisionScenario),
  "small-rounds": smallRoundsScenario,
  folds: foldsScenario,
  "past-rounds": onFreshSystem(pastRoundsScenario),
  "at-rest": onFreshSystem(atRestScenario),
};

const SCENARIOS: Record<string, Scenario> = {
  round: onFreshSystem(roundScenario),
  peak: peakScenario,
  readers: readersScenario,
  shapes: onFreshSystem(shapesScenario),
  matches: onFreshSystem(matchesScenario),
  stream: onFreshSystem(streamScenario),
  overload: onFreshSystem(overloadScenario),
  season: onFreshSystem(seasonScenario),
  segments: onFreshSystem(segmentsScenario),
  teams: onFreshSystem(teamsScenario),
  league: onFreshSystem(leagueScenario),
  undo: onFreshSystem(undoScenario),
  large: onFreshSystem(largeScenario),
  sync: onFreshSystem(syncScenario),
  sizes: onFreshSystem(sizesScenario),
  search: onFreshSystem(searchScenario),
  keys: onFreshSystem(keysScenario),
  reports: reportsScenario,
  ...AGEING,
};

async function run(
  asked: string[],
  { size, json, release }: { size: string; json?: string; release?: string },
): Promise<void> {
  const results: Results = { figures: [], cpu: [] };
  const names = asked.flatMap((name) => (name === "ageing" ? Object.keys(AGEING) : name));
  // Every scenario divides this into whole batches.
  const players = Math.max(Math.round(Number(size) * 10), 1) * 100_000;

  try {
    for (const name of names.length > 0 ? names : Object.keys(SCENARIOS)) {
      console.error(`\n${name}`);
      const before = results.figures.length;
      await SCENARIOS[name]!(results, players, release).catch(noteFailure);
      if (names.length !== 1) console.error(figureTable(results.figures.slice(before)));
    }
  } finally {
    console.log(`\n${figureTable(results.figures)}\n\n${cpuTable(results.cpu)}`);
    if (json) await writeFile(json, JSON.stringify(describeRun(results, players), null, 2));
  }
}

/** The other scenarios still run, unless the benchmark was told to stop. */
function noteFailure(error: unknown): void {
  if (error instanceof Interrupted) throw error;
  console.error(error);
  process.exitCode = 1;
}

function describeRun({ figures, cpu }: Results, players: number): object {
  const machine = {
    cpu: cpus()[0]?.model,
    cores: availableParallelism(),
    memoryBytes: totalmem(),
    node: process.version,
  };
  return {
    machine,
    players,
    figures: figures.map((figure) => ({ ...figure, ratio: ratioOf(figure), met: isMet(figure) })),
    cpu,
  };
}

await new Command("npm run bench --")
  .description("Measures Laurel on this machine (Linux), with all its servers on the same cores.")
  .addArgument(
    new Argument("[scenarios...]", "by default, all").choices([
      ...Object.keys(SCENARIOS),
      "ageing",
    ]),
  )
  .option("--size <share>", "1 is a round of a million players, 0.1 the least", "1")
  .option("--json <file>", "also write the figures here")
  .option(
    "--release <file>",
    "another build's dist/laurel.js, for the scenarios that compare with one",
    (file) => resolve(file),
  )
  .action(run)
  .parseAsync()
  // A scenario that was cut short may still be waiting for something.
  .then(
    () => process.exit(),
    (error: unknown) => {
      console.error(error);
      process.exit(1);
    },
  );
