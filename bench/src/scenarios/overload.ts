// Ten times the reads that the machine can take, and three times the writes:
// what is refused, what goes on, and what is left after.
import { atFixedRate, fromNewClients, UNSENT, type Tally } from "../load/drive.ts";
import { SPREAD } from "../load/players.ts";
import { BenchRound, giveProfiles, warmUp } from "../round.ts";
import type { BenchSystem } from "../system.ts";

const [SECONDS, WRITE_SECONDS] = [6, 3];
const READ_CONNECTIONS = 10_000;
const POSTING = { shape: SPREAD };
/** With these, more can be in flight than the gateway's queue holds. */
const [WRITE_CONNECTIONS, WRITE_BATCH] = [600, 1000];

export async function overloadScenario(system: BenchSystem, usualPlayers: number): Promise<void> {
  const players = usualPlayers / 5;
  const round = await BenchRound.open(system, "overload");
  await giveProfiles(system, players);
  await warmUp(round);

  // Settlement cannot be overloaded, only left behind, so writes are sized by what is accepted.
  const scoresPerSecond = await system.measure("score accepted, before overload", () =>
    round.sendBatches(POSTING, players, WRITE_BATCH),
  );
  await round.untilRanked(POSTING);
  await system.rest();
  await round.heat("live", players);

  const read = (when: string): Promise<number> =>
    system.measure(`read, neighbours, ${when} overload`, () =>
      round.sendReads("neighbours", players, 2),
    );
  const before = await read("before");
  const flood = { players, perSecond: 10 * before };
  await overloadReads(system, round, { name: "Read overload", ...flood });
  await overloadWrites(system, round, players, 3 * scoresPerSecond);

  await system.rest();
  system.report({
    name: "Reads after overload, neighbours",
    value: await read("after"),
    unit: "/s",
    against: { name: "before", value: before },
  });
  for (const name of ["api", "settlement"]) system.reportPeakMemory(name, "overloaded");

  await system.restartApi();
  await overloadReads(system, round, { name: "Read overload, just after a start", ...flood });
}

/** Neighbours flood in, beside a few reads of the top and a few scores, each on a new connection. */
async function overloadReads(
  system: BenchSystem,
  round: BenchRound,
  { name, players, perSecond }: { name: string; players: number; perSecond: number },
): Promise<void> {
  const trickle = (request: () => string): Promise<Tally> =>
    fromNewClients(system.target, {
      perSecond: 50,
      seconds: SECONDS,
      connections: 500,
      keepsAlive: false,
      request,
    });

  const [top, writes, costly] = await Promise.all([
    trickle(() => round.read("top", players)),
    trickle(() => round.scores(POSTING, 0, 1)),
    fromNewClients(system.target, {
      perSecond,
      seconds: SECONDS,
      connections: READ_CONNECTIONS,
      keepsAlive: true,
      request: () => round.read("neighbours", players),
    }),
  ]);

  system.report({
    name: `${name}: costly reads refused`,
    value: refused(costly),
    unit: "",
    against: { name: "served", value: costly.succeeded },
  });
  system.report({
    name: `${name}: other failures, of any request`,
    value: top.failed + writes.failed + costly.failed - refused(costly),
    unit: "",
    target: { atMost: 0 },
  });
  for (const [kind, tally] of Object.entries({
    "costly read": costly,
    "Top 100": top,
    write: writes,
  })) {
    system.report({
      name: `${name}: slowest ${kind}`,
      value: tally.percentileMs(100),
      unit: "ms",
      target: { atMost: 1000 },
    });
  }
}

async function overloadWrites(
  system: BenchSystem,
  round: BenchRound,
  players: number,
  scoresPerSecond: number,
): Promise<void> {
  const request = (index: number): string =>
    round.scores(POSTING, players + index * WRITE_BATCH, WRITE_BATCH);
  const writes = await atFixedRate(system.target, {
    perSecond: scoresPerSecond / WRITE_BATCH,
    seconds: WRITE_SECONDS,
    connections: WRITE_CONNECTIONS,
    request,
  });

  const stoppedAt = performance.now();
  await round.untilRanked(POSTING);
  const { total } = await round.leaderboard().entries({ limit: 1 });
  const catchUpSeconds = (performance.now() - stoppedAt) / 1000;

  const others = writes.failed - refused(writes) - (writes.failures.get(UNSENT) ?? 0);
  const lost = Math.max(players + writes.succeeded * WRITE_BATCH - total, 0);
  const none = { unit: "", target: { atMost: 0 } };
  system.report({
    name: "Write overload: requests refused",
    value: refused(writes),
    unit: "",
    against: { name: "accepted", value: writes.succeeded },
  });
  system.report({ name: "Write overload: answer p99", value: writes.percentileMs(99), unit: "ms" });
  system.report({
    name: "Write overload: answers other than 202, 429 or 503",
    value: others,
    ...none,
  });
  system.report({ name: "Write overload: accepted scores not ranked after", value: lost, ...none });
  system.report({ name: "Write overload: time to catch up", value: catchUpSeconds, unit: "s" });
}

function refused({ failures }: Tally): number {
  return (failures.get(429) ?? 0) + (failures.get(503) ?? 0);
}
