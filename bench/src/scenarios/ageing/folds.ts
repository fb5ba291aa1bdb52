// Round after round of returning players, into three seasons that outgrow MySQL's memory.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { upTo } from "@laurel/shared/runtime";
import { awaitMerges } from "../../load/day.ts";
import { SPREAD, userIdOf } from "../../load/players.ts";
import { BenchRound, warmUp } from "../../round.ts";
import { BenchSystem, ENTRY, secondsFor, until, type Results } from "../../system.ts";
import { bytesWritten, openSeasons, SOURCE } from "./game.ts";

const ROUNDS = 30;
/** With 700,000 results. */
const VERIFY_AFTER = 14;
const BUFFER_POOL_BYTES = 128 * 2 ** 20;
const PLAYER_TABLES = ["round_score", "round_score_event", "round_standing", "user_score_history"];

interface Played {
  ingestSeconds: number;
  foldSeconds: number;
  writtenMb: number;
}

export function foldsScenario(results: Results, players: number, release?: string): Promise<void> {
  return BenchSystem.use(results, async (system) => {
    await system.ledger.run("SET GLOBAL innodb_buffer_pool_size = ?", [BUFFER_POOL_BYTES]);
    await warmUp(await BenchRound.open(system, "warm-up"));
    await system.laurel.boards.delete("warm-up");

    const seasons = await openSeasons(system);
    const [perRound, pool] = [players / 20, players * 0.3];
    const played: Played[] = [];

    for (const number of upTo(ROUNDS)) {
      played.push(await playRound(system, seasons, { number, perRound, pool }));
      if (played.length === VERIFY_AFTER) await measureVerify(system, release);
    }
    reportFolds(system, played[1]!, played.at(-1)!);
    await reportDisk(system, { perRound, pool });
    await reportTerms(system, seasons[0]!);
  });
}

async function playRound(
  system: BenchSystem,
  seasons: BenchRound[],
  { number, perRound, pool }: Record<"number" | "perRound" | "pool", number>,
): Promise<Played> {
  // A step that shares no factor with the pool's size gives each round other players, and none twice.
  const idOf = (player: number): string =>
    userIdOf((player * (30 * number + 7) + 7919 * number) % pool);
  const round = await BenchRound.open(system, SOURCE, {}, `r${number}`);

  const ingestSeconds = await secondsFor(() => round.ingest({ shape: SPREAD, idOf }, perRound));
  await round.settle();

  const before = await bytesWritten(system);
  const sample = await system.sample(async () => {
    await Promise.all(seasons.map((season) => round.untilFoldedInto(season)));
    return seasons.length * perRound;
  });
  if (number === 1 || number === ROUNDS - 1)
    system.note(`result folded, round ${number + 1}`, sample);

  const foldSeconds = (seasons.length * perRound) / sample.perSecond;
  const writtenMb = ((await bytesWritten(system)) - before) / 1e6;
  console.error(
    `  round ${number + 1}: in ${ingestSeconds.toFixed(1)} s, folded in ${foldSeconds.toFixed(1)} s`,
  );
  return { ingestSeconds, foldSeconds, writtenMb };
}

function reportFolds(system: BenchSystem, early: Played, last: Played): void {
  const name = `Three folds of round ${ROUNDS}`;
  system.report({
    name,
    value: last.foldSeconds,
    unit: "s",
    against: { name: "round 2", value: early.foldSeconds },
    target: { atMost: 1.3 },
  });
  system.report({
    name: "One of them",
    value: last.foldSeconds / 3,
    unit: "s",
    against: { name: "ingest", value: last.ingestSeconds },
    target: { atMost: 1 },
  });
  system.report({
    name: "Written by MySQL for them",
    value: last.writtenMb,
    unit: "MB",
    against: { name: "round 2", value: early.writtenMb },
  });
}

async function laurel(entry: string, { found }: BenchSystem, ...args: string[]): Promise<string> {
  const env = { ...process.env, ...found.env };
  return (await promisify(execFile)(process.execPath, [entry, ...args], { env })).stdout;
}

async function measureVerify(system: BenchSystem, release: string | undefined): Promise<void> {
  const secondsWith = async (entry: string): Promise<number> => {
    await system.rest();
    return secondsFor(() => laurel(entry, system, "verify"));
  };
  const theirs = release && (await secondsWith(release));

  system.report({
    name: `laurel verify, after round ${VERIFY_AFTER}`,
    value: await secondsWith(ENTRY),
    unit: "s",
    ...(theirs && { against: { name: "other build", value: theirs }, target: { atMost: 0.25 } }),
  });
}

/** Against the plan for a game whose one day is these rounds. */
async function reportDisk(
  system: BenchSystem,
  { perRound, pool }: Record<"perRound" | "pool", number>,
): Promise<void> {
  const { warehouse } = system;
  const results = ROUNDS * perRound;
  await system.rest();
  await awaitMerges(warehouse);

  const game = `--players ${pool} --rounds ${ROUNDS} --rounds-per-player ${results / pool} --seasons 3
    --derived-boards 3 --derived-days 0 --hot-days 1 --retention-days 1 --id-bytes 36 --attribute-bytes 46`;
  const { plan } = JSON.parse(
    await laurel(ENTRY, system, "capacity", "--json", ...game.split(/\s+/)),
  );
  const [parts] = await warehouse.rows<{ bytes: number }>(
    "SELECT sum(bytes_on_disk) AS bytes FROM system.parts WHERE active AND database = currentDatabase()",
  );
  const ledgerBytes = await system.ledgerBytes(PLAYER_TABLES);

  system.report({
    name: "Disk for a result: MySQL",
    value: ledgerBytes / results,
    unit: "bytes",
    target: { atMost: 900 },
  });
  for (const [store, bytes, planned] of [
    ["MySQL", ledgerBytes, plan.mysql.diskBytes],
    ["Kafka, one replica", system.logBytes(), plan.kafka.diskBytes / 3],
    ["ClickHouse", parts!.bytes, plan.clickhouse.diskBytes],
  ]) {
    const against = { name: "the plan", value: planned / results };
    const target = bytes > planned ? { atMost: 1.2 } : { atLeast: 0.8 };
    system.report({
      name: `Disk for a result against the plan: ${store}`,
      value: bytes / results,
      unit: "bytes",
      against,
      target,
    });
  }
  for (const table of PLAYER_TABLES)
    console.error(
      `  ${table}: ${Math.round((await system.ledgerBytes([table])) / results)} bytes a result`,
    );
}

/** What a season that never ends keeps, once its source rounds have left MySQL. */
async function reportTerms(system: BenchSystem, season: BenchRound): Promise<void> {
  const { ledger } = system;
  await system.laurel.boards.archive(SOURCE, { before: new Date().toISOString() });
  const isHot =
    "SELECT 1 FROM round_result WHERE NOT archived UNION ALL SELECT 1 FROM round_task LIMIT 1";
  await until("archiving", async () => (await ledger.rows(isHot)).length === 0, 500);

  const [rows] = await ledger.rows<{ terms: number; players: number }>(
    "SELECT COUNT(*) AS terms, COUNT(DISTINCT shard, user_id) AS players FROM round_score_event WHERE round_key = ?",
    [(await season.definition()).key],
  );
  system.report({
    name: "Terms for each player of an all-time board, with its rounds archived",
    value: rows!.terms / rows!.players,
    unit: "",
    target: { atMost: 3 },
  });
}
