// From a game's load to what it needs. docs/capacity.md gives the reason for each step.
import type { Measured } from "./measured.ts";

export interface Workload {
  players: number;
  roundsPerPlayer: number;
  scoresPerEntry: number;
  rounds: number;
  peakPlayers: number;
  peakSeconds: number;
  /** Whether game servers send many scores in a request, or one. */
  batched: boolean;
  idBytes: number;
  attributeBytes: number;
  reads: number;
  topPercent: number;
  seasonPlayers: number;
  seasons: number;
  /** Boards folded from these rounds, and how many days a round of theirs covers on average. */
  derivedBoards: number;
  derivedDays: number;
  rankDays: number;
  hotDays: number;
  retentionDays: number;
  headroom: number;
}

export interface Plan {
  load: { entriesPerDay: number; scoresPerDay: number; peakScoresPerSecond: number };
  shards: { round: number; season: number };
  kafka: { partitions: number; peakBytesPerSecond: number; diskBytes: number };
  rankStore: { entries: number; bytes: number };
  mysql: { diskBytes: number; servers: number };
  clickhouse: { diskBytes: number };
  reads: { peakBytesPerSecond: number };
  copies: { gateway: number; settlement: number; queryApi: number };
  settleSeconds: { peakRound: number; season: number };
  warnings: string[];
}

const MAX_SHARDS = 64;
/** Keeps a shard's refill to some tens of seconds. */
const ENTRIES_PER_SHARD = 1_000_000;
const KAFKA_REPLICAS = 3;
const MIN_PARTITIONS = 16;
const LANES_PER_COPY = 2;
/** One may be restarting. */
const MIN_COPIES = 2;
/** Rules of thumb, not measurements: what one MySQL server can be restored with, and can take. */
const MYSQL_SERVER = { diskBytes: 2e12, settlementCopies: 4 };

const powerOfTwoFrom = (least: number): number => 2 ** Math.ceil(Math.log2(Math.max(least, 1)));

/** The loads that were left out, in proportion to those given. */
export function completeWorkload(given: Pick<Workload, "players"> & Partial<Workload>): Workload {
  const { players, roundsPerPlayer = 3, rounds = 288 } = given;
  const usualRound = (players * Math.min(roundsPerPlayer, rounds)) / rounds;

  return {
    roundsPerPlayer: Math.min(roundsPerPlayer, rounds),
    scoresPerEntry: 1,
    rounds,
    peakPlayers: Math.ceil(Math.min(5 * usualRound, players)),
    peakSeconds: 60,
    batched: true,
    idBytes: 36,
    attributeBytes: 46,
    reads: Math.ceil(players / 400),
    topPercent: 70,
    seasonPlayers: players,
    seasons: 1,
    derivedBoards: 0,
    derivedDays: 30,
    rankDays: 1,
    hotDays: 30,
    retentionDays: 365,
    headroom: 2,
    ...given,
  };
}

/** Says why a workload cannot be, if it cannot. */
export function contradictionIn(workload: Workload): string | undefined {
  const { players, roundsPerPlayer, rounds, peakPlayers } = workload;

  if (roundsPerPlayer > rounds) return "A player cannot play more rounds than a day has.";
  if (peakPlayers > players) return "A round cannot have more players than the whole day.";
  if (peakPlayers * rounds < players * roundsPerPlayer) {
    return "The busiest round cannot have fewer players than the average one.";
  }
}

export function planCapacity(workload: Workload, measured: Measured): Plan {
  const entriesPerDay = workload.players * workload.roundsPerPlayer;
  const load = {
    entriesPerDay,
    scoresPerDay: entriesPerDay * workload.scoresPerEntry,
    peakScoresPerSecond: (workload.peakPlayers * workload.scoresPerEntry) / workload.peakSeconds,
  };
  const copies = copiesFor(workload, load, measured);
  const writers =
    (load.peakScoresPerSecond * workload.headroom) / measured.perSecond.scoresInBatches;

  // A shard is applied by one lane, so a round needs as many shards as it should have lanes.
  const lanes = Math.ceil(writers * LANES_PER_COPY);
  const shardsFor = (least: number): number => Math.min(powerOfTwoFrom(least), MAX_SHARDS);
  const shards = {
    round: shardsFor(Math.max(lanes, workload.peakPlayers / ENTRIES_PER_SHARD)),
    season: shardsFor(workload.seasonPlayers / ENTRIES_PER_SHARD),
  };
  const settleSeconds = {
    peakRound: workload.peakPlayers / measured.perSecond.playersSettled,
    season: workload.seasonPlayers / measured.perSecond.playersSettled,
  };

  return {
    load,
    shards,
    kafka: kafkaFor(workload, load, Math.max(shards.round, shards.season, lanes), measured),
    ...storageFor(workload, load, writers, measured),
    reads: { peakBytesPerSecond: readBandwidth(workload, measured) },
    copies,
    settleSeconds,
    warnings: warningsFor(workload, lanes, settleSeconds.peakRound),
  };
}

function copiesFor(
  workload: Workload,
  load: Plan["load"],
  { perSecond }: Measured,
): Plan["copies"] {
  const copies = (busy: number): number =>
    Math.max(Math.ceil(busy * workload.headroom), MIN_COPIES);
  const scores = load.peakScoresPerSecond;
  const topReads = (workload.reads * workload.topPercent) / 100;

  return {
    gateway: copies(
      scores / (workload.batched ? perSecond.scoresInBatches : perSecond.scoresAlone),
    ),
    settlement: copies(scores / perSecond.scoresInBatches),
    queryApi: copies(
      topReads / perSecond.topReads + (workload.reads - topReads) / perSecond.rankReads,
    ),
  };
}

function kafkaFor(
  workload: Workload,
  load: Plan["load"],
  busyPartitions: number,
  { bytes }: Measured,
): Plan["kafka"] {
  const perScore = workload.batched ? bytes.logPerScoreInBatches : bytes.logPerScoreAlone;
  const perEntry = workload.scoresPerEntry * perScore + workload.derivedBoards * bytes.logPerFold;

  return {
    partitions: powerOfTwoFrom(Math.max(2 * busyPartitions, MIN_PARTITIONS)),
    peakBytesPerSecond: load.peakScoresPerSecond * perScore,
    diskBytes: load.entriesPerDay * workload.retentionDays * perEntry * KAFKA_REPLICAS,
  };
}

function storageFor(
  workload: Workload,
  load: Plan["load"],
  writers: number,
  { bytes }: Measured,
): Pick<Plan, "rankStore" | "mysql" | "clickhouse"> {
  const seasonEntries = workload.seasonPlayers * workload.seasons;
  const entries = workload.peakPlayers + load.entriesPerDay * workload.rankDays + seasonEntries;
  // A derived round keeps each source entry apart, until it is archived in its turn.
  const folds =
    load.entriesPerDay * workload.derivedBoards * (workload.derivedDays + workload.hotDays);
  const ledgerBytes =
    (load.entriesPerDay * workload.hotDays + seasonEntries) * bytes.ledgerPerEntry +
    folds * bytes.ledgerPerFold;
  const servers = Math.max(
    ledgerBytes / MYSQL_SERVER.diskBytes,
    writers / MYSQL_SERVER.settlementCopies,
  );
  const warehouseBytesPerDay =
    load.scoresPerDay * bytes.warehousePerScore + load.entriesPerDay * bytes.warehousePerEntry;

  return {
    rankStore: { entries, bytes: entries * bytes.ranksPerEntry },
    mysql: { diskBytes: ledgerBytes, servers: powerOfTwoFrom(servers) },
    clickhouse: { diskBytes: warehouseBytesPerDay * workload.retentionDays },
  };
}

function readBandwidth({ reads, topPercent }: Workload, { bytes }: Measured): number {
  return (reads * (topPercent * bytes.topReply + (100 - topPercent) * bytes.rankReply)) / 100;
}

function warningsFor(workload: Workload, lanes: number, settleSeconds: number): string[] {
  const warnings: string[] = [];
  if (lanes > MAX_SHARDS) {
    warnings.push(
      `The peak needs more than a round's ${MAX_SHARDS} shards. Split the board, by region or league.`,
    );
  }
  if (settleSeconds > 86_400 / workload.rounds) {
    warnings.push(
      "The busiest round takes longer to settle than to play: one copy settles it alone.",
    );
  }
  if (workload.seasons > 0 && workload.seasonPlayers > MAX_SHARDS * ENTRIES_PER_SHARD) {
    warnings.push("A season's shards hold over a million players each, and so are slow to refill.");
  }
  return warnings;
}
