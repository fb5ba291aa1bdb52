// The design's peak at a fixed arrival rate: a million scores in a minute, under 10,000 reads a second.
import { atFixedRate, Tally } from "../load/drive.ts";
import { ExpectedStandings, TIE_HEAVY } from "../load/players.ts";
import { PLAYERS } from "../load/readers.ts";
import { BATCH, BenchRound, giveProfiles, warmUp, type Read } from "../round.ts";
import { BenchSystem, type Results } from "../system.ts";

const SCORES_PER_SECOND = 1_000_000 / 60;
const READS_PER_SECOND = 10_000;
const POSTING = { shape: TIE_HEAVY };

/** 80% Top 100, 15% own rank and 5% neighbours. */
function mixedRead(index: number): Read {
  if (index % 20 === 0) return "neighbours";
  return (index % 20) % 6 === 3 ? "own rank" : "top";
}

interface Load {
  /** Of the peak's rates. */
  share: number;
  seconds: number;
}

interface Played {
  posted: number;
  /** Of all the servers' CPU, for each score. */
  microseconds: number;
}

/** Lesser loads, to find the largest that holds. The CPU is compared at the first. */
const SHARES = [0.25, 0.5, 0.75];

export async function peakScenario(
  results: Results,
  players: number,
  release?: string,
): Promise<void> {
  const seconds = Math.round(players / SCORES_PER_SECOND);
  const playShare = async (system: BenchSystem, share: number, of = ""): Promise<Played> => {
    const round = await BenchRound.open(system, `share-${share}`);
    return play(system, `${100 * share}% of the peak${of}`, round, { share, seconds: seconds / 2 });
  };
  const withProfiles = <T>(work: (system: BenchSystem) => Promise<T>, entry?: string): Promise<T> =>
    BenchSystem.use(
      results,
      async (system) => {
        await giveProfiles(system, players);
        await warmUp(await BenchRound.open(system, "warm-up"));
        return work(system);
      },
      { entry },
    );

  PLAYERS.signFor(players);
  const theirs =
    release &&
    (await withProfiles((system) => playShare(system, SHARES[0]!, ", other build"), release));

  await withProfiles(async (system) => {
    const { microseconds: value } = await playShare(system, SHARES[0]!);
    if (theirs) {
      const against = { name: "other build", value: theirs.microseconds };
      system.report({
        name: "CPU for a score and its reads",
        value,
        unit: "µs",
        against,
        target: { atMost: 0.5 },
      });
    }
    for (const share of SHARES.slice(1)) await playShare(system, share);
    await playPeak(system, seconds);
  });
}

async function playPeak(system: BenchSystem, seconds: number): Promise<void> {
  const round = await BenchRound.open(system, "peak");
  const { posted } = await play(system, "Peak", round, { share: 1, seconds });

  const next = await BenchRound.open(system, "peak", {}, "next");
  await system.rest();
  const [[, visible]] = await Promise.all([
    postSteadily(next, { share: 1, seconds: seconds / 2 }, () => {}),
    round.settle(),
  ]);
  await round.checkDigest(new ExpectedStandings(TIE_HEAVY, posted));
  reportVisibility(system, "Next round at the peak's rate, while that one settles", visible);
}

async function play(
  system: BenchSystem,
  name: string,
  round: BenchRound,
  load: Load,
): Promise<Played> {
  let [writes, visible, reads] = [new Tally(), new Tally(), new Tally()];
  let posted = 1;

  await system.rest();
  const sample = await system.sample(async () => {
    const reading = atFixedRate(system.target, {
      perSecond: load.share * READS_PER_SECOND,
      seconds: load.seconds,
      connections: 400,
      request: (index) => round.read(mixedRead(index), posted),
    });
    [[writes, visible], reads] = await Promise.all([
      postSteadily(round, load, (count) => (posted = count)),
      reading,
    ]);
    return posted;
  });

  system.note(`${name}: a score, with its 0.6 reads`, sample);
  const failed = writes.failed + visible.failed + reads.failed;
  system.report({
    name: `${name}: requests that failed`,
    value: failed,
    unit: "",
    target: { atMost: 0 },
  });
  system.report({ name: `${name}: read p50`, value: reads.percentileMs(50), unit: "ms" });
  system.report({
    name: `${name}: read p99`,
    value: reads.percentileMs(99),
    unit: "ms",
    target: { atMost: 100 },
  });
  reportVisibility(system, name, visible);

  const { generator: _, ...servers } = sample.microseconds;
  return { posted, microseconds: Object.values(servers).reduce((sum, each) => sum + each) };
}

function reportVisibility(system: BenchSystem, name: string, visible: Tally): void {
  system.report({
    name: `${name}: submit to visible p99`,
    value: visible.percentileMs(99),
    unit: "ms",
    target: { atMost: 1000 },
  });
}

async function postSteadily(
  round: BenchRound,
  { share, seconds }: Load,
  onPosted: (players: number) => void,
): Promise<[writes: Tally, visible: Tally]> {
  const posting = atFixedRate(round.target, {
    perSecond: (share * SCORES_PER_SECOND) / BATCH,
    seconds,
    connections: 100,
    request(index) {
      onPosted((index + 1) * BATCH);
      return round.scores(POSTING, index * BATCH, BATCH);
    },
  });
  return Promise.all([posting, round.probeVisibility(POSTING, posting)]);
}
