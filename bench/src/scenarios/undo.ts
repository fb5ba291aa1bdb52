// Undoing twenty minutes of a bad build, and previewing a correction in a large round.
import assert from "node:assert/strict";
import { upTo } from "@laurel/shared/runtime";
import { requestText } from "../load/connection.ts";
import { flatOut } from "../load/drive.ts";
import { userIdOf } from "../load/players.ts";
import { BATCH, BenchRound } from "../round.ts";
import { until, type BenchSystem } from "../system.ts";

const ROUND_MS = 300_000;
const BAD_ROUNDS = 4;
/** Rounds on either side, which the void must not have to read. */
const GOOD_ROUNDS = 1;
/** One player in this many has an honest score too, which must come back. */
const HONEST_EVERY = 4;
const CONNECTIONS = 32;
const TRIES = 7;

const REWARDS = [
  { tier: "gold", top: 10 },
  { tier: "silver", top: 1000 },
  { tier: "bronze", top_percent: 10 },
];

function scoreOf(player: number, startsAt: number, build: "good" | "bad"): object {
  const honest = (player * 7919) % 1_000_003;
  return {
    user_id: userIdOf(player),
    score: build === "bad" ? 2 * honest + 1 : honest,
    finished_at: new Date(startsAt + (player % ROUND_MS)),
    attributes: { build, country: "BR", level: player % 60 },
  };
}

export async function undoScenario(system: BenchSystem, players: number): Promise<void> {
  await voidRounds(system, players / 5);
  await system.rest();
  await previewOne(system, players);
}

async function post(
  round: BenchRound,
  players: number,
  scoresOf: (player: number) => object[],
): Promise<void> {
  const { target, boardId: board_id, roundId: round_id } = round;
  const bodyOf = (first: number, count: number): string => {
    const scores = upTo(count).flatMap((index) => scoresOf(first + index));
    return JSON.stringify({ board_id, round_id, scores });
  };

  let sent = 0;
  await flatOut(target, CONNECTIONS, () =>
    sent < players
      ? requestText(target, "POST", "/v1/scores", bodyOf((sent += BATCH) - BATCH, BATCH))
      : undefined,
  );

  // Enough are repeated to reach every shard.
  const after = await round.receiptOf(bodyOf(0, 1000));
  await until("scores to be ranked", () => round.leaderboard().entries({ limit: 1, after }));
}

async function voidRounds(system: BenchSystem, players: number): Promise<void> {
  const { laurel } = system;
  const from = Date.now() - 3_600_000;
  const bad: BenchRound[] = [];
  let playedSeconds = 0;

  for (let number = -GOOD_ROUNDS; number < BAD_ROUNDS + GOOD_ROUNDS; number++) {
    const isBad = number >= 0 && number < BAD_ROUNDS;
    const round = await BenchRound.open(system, "arena", { rewards: REWARDS }, `r${number}`);
    const startsAt = from + number * ROUND_MS;

    const startedAt = performance.now();
    await post(round, players, (player) => [
      ...(isBad ? [scoreOf(player, startsAt, "bad")] : []),
      ...(isBad && player % HONEST_EVERY > 0 ? [] : [scoreOf(player, startsAt, "good")]),
    ]);
    await round.settle();
    if (!isBad) continue;

    playedSeconds += (performance.now() - startedAt) / 1000;
    bad.push(round);
  }
  await system.rest();

  const range = { from: new Date(from), to: new Date(from + BAD_ROUNDS * ROUND_MS) };
  const plan = {
    id: "bad-build",
    board_id: "arena",
    reason: "doubled",
    ...range,
    where: { build: "bad" },
  };
  const perSecond = await system.measure("score voided and settled again", async () => {
    await laurel.moderation.void(plan);
    for (const { boardId, roundId } of bad) {
      await until(
        "a revision",
        async () => (await laurel.rounds.get(boardId, roundId)).revision === 2,
        100,
      );
    }
    return (await laurel.moderation.waitForVoid(plan.id)).scores;
  });

  const { rounds, scores } = await laurel.moderation.getVoid(plan.id);
  assert.deepEqual([rounds, scores], [BAD_ROUNDS, BAD_ROUNDS * players]);
  for (const round of bad) {
    const { total, items } = await round.leaderboard().entries({ limit: 1 });
    assert.equal(total, players / HONEST_EVERY);
    assert.ok(items[0]!.score < 1_000_003, "the best score is an honest one");
  }

  system.report({
    name: `Voiding ${BAD_ROUNDS} rounds of ${players} players, until revised`,
    value: scores / perSecond,
    unit: "s",
    against: { name: "taking them in and settling", value: playedSeconds },
    target: { atMost: 2 },
  });
  system.reportPeakMemory("settlement", "void");
}

async function previewOne(system: BenchSystem, players: number): Promise<void> {
  const round = await BenchRound.open(system, "final", { rewards: REWARDS });
  const startsAt = Date.now() - ROUND_MS;
  await post(round, players, (player) => [scoreOf(player, startsAt, "good")]);

  await timePreview(system, round, `open round of ${players}`);
  await round.settle();
  await timePreview(system, round, `settled round of ${players}`);
}

/** The winner's score is cut to a middling one, so the edge of every tier moves. */
async function timePreview(system: BenchSystem, round: BenchRound, name: string): Promise<void> {
  await system.rest();
  const leaderboard = round.leaderboard();
  const [winner] = (await leaderboard.entries({ limit: 1 })).items;

  const value = await medianMs(async () => {
    const preview = await leaderboard.preview({
      scores: [{ user_id: winner!.user_id, score: 500_000 }],
    });
    assert.equal(preview.tiers_changed, 1 + REWARDS.length);
  });
  const pages = await medianMs(async () => {
    let cursor: string | null = null;
    for (let page = 0; page < 10; page++) {
      cursor = (await leaderboard.entries({ limit: 1000, cursor })).next_cursor;
    }
  });

  system.report({
    name: `Previewing one player, ${name}`,
    value,
    unit: "ms",
    against: { name: "ten pages of 1,000", value: pages },
    target: { atMost: 1 },
  });
}

async function medianMs(work: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return times.sort((a, b) => a - b)[TRIES >> 1]!;
}
