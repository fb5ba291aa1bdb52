// Thousands of small rounds that end together, and an erasure among them afterwards.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { upTo } from "@laurel/shared/runtime";
import pMap from "p-map";
import { flatOut } from "../../load/drive.ts";
import { SPREAD, userIdOf } from "../../load/players.ts";
import { BenchRound, RoundRequests } from "../../round.ts";
import { BenchSystem, secondsFor, until, type Results } from "../../system.ts";

const PLAYERS_PER_ROUND = 30;
const NEW = { shape: SPREAD };
const OTHER_CLOSES_AFTER_MS = 4000;

interface Measured {
  perSecond: number;
  sealsPerRound: number;
  otherSeconds: number;
  aloneSeconds: number;
  erasureRows: { few: number; many: number };
}

export async function smallRoundsScenario(
  results: Results,
  players: number,
  release?: string,
): Promise<void> {
  const count = players / 200;
  const theirs =
    release &&
    (await BenchSystem.use(results, (system) => play(system, count), { entry: release }));
  const ours = await BenchSystem.use(results, (system) => play(system, count));

  results.figures.push(
    {
      name: `${count} rounds of ${PLAYERS_PER_ROUND} that end together`,
      value: ours.perSecond,
      unit: "/s",
      ...(theirs && {
        against: { name: "other build", value: theirs.perSecond },
        target: { atLeast: 10 },
      }),
    },
    { name: "Seals for each", value: ours.sealsPerRound, unit: "", target: { atMost: 1 } },
    {
      name: "A round of another board that closes 4 s later",
      value: ours.otherSeconds,
      unit: "s",
      against: { name: "alone", value: ours.aloneSeconds },
      target: { atMost: 2 },
    },
    {
      name: "Rows that an erasure reads among those rounds",
      value: ours.erasureRows.many,
      unit: "",
      against: { name: "among a fiftieth", value: ours.erasureRows.few },
      target: { atMost: 2 },
    },
  );
  if (theirs) console.error("  other build:", theirs);
}

async function play(system: BenchSystem, count: number): Promise<Measured> {
  const few = count / 50;
  const warm = await openRounds(system, "warm-up", few, Date.now() + 5000 + 20 * few, 0);
  await untilSettled(system, few);
  const aloneSeconds = await closeAnother(system, "alone", Date.now());
  const fewRows = await rowsToErase(system, 0);

  const endsAt = Date.now() + 3000 + warm.msPerRound * count;
  await openRounds(system, "small", count, endsAt, few);
  const sealsBefore = await sealCount(system);
  const other = closeAnother(system, "other", endsAt + OTHER_CLOSES_AFTER_MS);
  await sleep(endsAt - Date.now());

  const perSecond = await system.measure("small round settled", async () => {
    await untilSettled(system, few + count + 2);
    return count;
  });
  return {
    perSecond,
    sealsPerRound: ((await sealCount(system)) - sealsBefore) / (count + 1),
    otherSeconds: await other,
    aloneSeconds,
    erasureRows: { few: fewRows, many: await rowsToErase(system, few * PLAYERS_PER_ROUND) },
  };
}

/** Each has players of its own, from those of round number `first` on. */
async function openRounds(
  system: BenchSystem,
  boardId: string,
  count: number,
  endsAt: number,
  first: number,
): Promise<{ msPerRound: number }> {
  const { laurel, target } = system;
  const ends_at = new Date(endsAt).toISOString();
  await laurel.boards.put(boardId, { grace_seconds: 0 });

  const seconds = await secondsFor(async () => {
    await pMap(upTo(count), (index) => laurel.rounds.put(boardId, `r${index}`, { ends_at }), {
      concurrency: 32,
    });
    const unsent = upTo(count).map((index) =>
      new RoundRequests(target, boardId, `r${index}`).scores(
        NEW,
        (first + index) * PLAYERS_PER_ROUND,
        PLAYERS_PER_ROUND,
      ),
    );
    await flatOut(target, 32, () => unsent.pop());
  });
  await until("the scores", async () => (await laurel.health()).lag_records === 0, 100);

  assert.ok(Date.now() < endsAt, "the rounds ended before they were ready");
  return { msPerRound: (1000 * seconds) / count };
}

function untilSettled({ ledger }: BenchSystem, count: number): Promise<void> {
  const select = "SELECT COUNT(*) AS settled FROM round_result";
  return until(
    "rounds to settle",
    async () => (await ledger.rows<{ settled: number }>(select))[0]!.settled >= count,
    100,
  );
}

async function closeAnother(system: BenchSystem, boardId: string, at: number): Promise<number> {
  const round = await BenchRound.open(system, boardId);
  await round.receiptOf(round.scoresBody(NEW, 2 ** 23, PLAYERS_PER_ROUND));
  await sleep(at - Date.now());
  return secondsFor(() => round.settle());
}

function sealCount(system: BenchSystem): Promise<number> {
  return system.metric("laurel_round_seals_total");
}

/** The least of three players' erasures, since the services also read in the background. */
async function rowsToErase(system: BenchSystem, first: number): Promise<number> {
  const isBusy =
    "SELECT 1 FROM round_task UNION ALL SELECT 1 FROM game_round WHERE seal_at IS NOT NULL LIMIT 1";
  await until(
    "the rounds' tasks",
    async () => (await system.ledger.rows(isBusy)).length === 0,
    500,
  );

  const rows = await pMap(upTo(3), (index) => rowsToEraseOne(system, userIdOf(first + index)), {
    concurrency: 1,
  });
  return Math.min(...rows);
}

/** Until they have left MySQL, which is the step after that of their one round. */
async function rowsToEraseOne(system: BenchSystem, userId: string): Promise<number> {
  const { ledger, laurel } = system;
  const before = await system.ledgerStatus("Innodb_rows_read");
  const { erasure_id } = await laurel.moderation.erase(userId);
  const count = async (from: string): Promise<number> =>
    (await ledger.rows(`SELECT 1 FROM ${from} AND erasure_id = ?`, [erasure_id])).length;

  await until("the erasure", async () => (await count("erasure_step WHERE TRUE")) === 2);
  const rows = (await system.ledgerStatus("Innodb_rows_read")) - before;
  await until("its end", () => count("erasure WHERE done_at IS NOT NULL"));
  return rows;
}
