import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { findBoard, findRound } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { requestText, type Target } from "./load/connection.ts";
import { during, flatOut, Tally } from "./load/drive.ts";
import {
  profilesJson,
  scoresJson,
  SPREAD,
  userIdOf,
  type ExpectedStandings,
  type Posting,
} from "./load/players.ts";
import { PLAYERS, type Readers } from "./load/readers.ts";
import { until, type BenchSystem } from "./system.ts";

export const BATCH = 100;
const BATCH_CONNECTIONS = 32;
const READ_CONNECTIONS = 128;
const READ_SECONDS = 3;
const PROBE_EVERY_MS = 100;

export type Read = "top" | "own rank" | "neighbours";

/** The requests for one round. They suit the baseline too. */
export class RoundRequests {
  readonly path: string;

  constructor(
    readonly target: Target,
    readonly boardId: string,
    readonly roundId: string,
    /** Null reads with the target's key. */
    private readonly readers: Readers | null = PLAYERS,
  ) {
    this.path = `/v1/leaderboards/${boardId}/${roundId}`;
  }

  scoresBody(posting: Posting, first: number, count: number): string {
    return `{"board_id":"${this.boardId}","round_id":"${this.roundId}","scores":${scoresJson(posting, first, count)}}`;
  }

  scores(posting: Posting, first: number, count: number): string {
    return requestText(this.target, "POST", "/v1/scores", this.scoresBody(posting, first, count));
  }

  /** A read, by any one of the first `players`. */
  read(read: Read, players: number): string {
    const { userId, token } = (this.readers ?? PLAYERS).anyOf(players);
    const own = `/users/${userId}`;
    const route = read === "top" ? "/top" : read === "own rank" ? own : `${own}/around`;
    return requestText(this.readers ? { key: token } : this.target, "GET", this.path + route);
  }

  async sendBatches(posting: Posting, players: number, size = BATCH): Promise<number> {
    let sent = 0;
    await flatOut(this.target, BATCH_CONNECTIONS, () =>
      sent < players ? this.scores(posting, (sent += size) - size, size) : undefined,
    );
    return players;
  }

  /** New players from `first` on, one a request, for a while. */
  sendSingles(posting: Posting, first: number, seconds: number): Promise<number> {
    let next = first;
    return flatOut(
      this.target,
      READ_CONNECTIONS * 2,
      during(seconds, () => this.scores(posting, next++, 1)),
    );
  }

  sendReads(read: Read, players: number, seconds = READ_SECONDS): Promise<number> {
    return flatOut(
      this.target,
      READ_CONNECTIONS,
      during(seconds, () => this.read(read, players)),
    );
  }
}

/** A round of Laurel's. A score counts here when it is ranked, not when it is accepted. */
export class BenchRound extends RoundRequests {
  constructor(
    private readonly system: BenchSystem,
    boardId: string,
    roundId: string,
  ) {
    super(system.target, boardId, roundId);
  }

  static async open(
    system: BenchSystem,
    boardId: string,
    board: object = {},
    roundId = "r",
  ): Promise<BenchRound> {
    await system.laurel.boards.put(boardId, board);
    await system.laurel.rounds.put(boardId, roundId);
    return new BenchRound(system, boardId, roundId);
  }

  async ingest(posting: Posting, players: number): Promise<number> {
    await this.sendBatches(posting, players);
    await this.untilRanked(posting);
    return players;
  }

  /** Repeats enough scores to reach every shard, and waits for that receipt. */
  async untilRanked(posting: Posting): Promise<void> {
    const after = await this.receiptOf(this.scoresBody(posting, 0, 1000));
    await until("scores to be ranked", () => this.leaderboard().entries({ limit: 1, after }));
  }

  async receiptOf(body: string): Promise<string> {
    const headers = { authorization: `Bearer ${this.target.key}` };
    const response = await fetch(`${this.system.found.url}/v1/scores`, {
      method: "POST",
      headers,
      body,
    });
    assert.equal(response.status, 202);
    return ((await response.json()) as { receipt: string }).receipt;
  }

  leaderboard(): ReturnType<BenchSystem["laurel"]["leaderboard"]> {
    return this.system.impatient.leaderboard(this.boardId, this.roundId);
  }

  async definition(): Promise<RoundDefinition> {
    const { ledger } = this.system;
    const board = await findBoard(ledger, this.boardId);
    return (await findRound(ledger, board!.incarnation, this.roundId))!.round;
  }

  /** From the request to close until the round reads as settled. Gives its number of players. */
  async settle(): Promise<number> {
    const { rounds } = this.system.laurel;
    await rounds.close(this.boardId, this.roundId);
    await until(
      "the round to settle",
      async () => (await rounds.get(this.boardId, this.roundId)).status === "settled",
      100,
    );
    return (await rounds.get(this.boardId, this.roundId)).total!;
  }

  /** While `meanwhile` lasts, sends a few scores on a fixed beat, and times until a read shows them. */
  async probeVisibility(posting: Posting, meanwhile: Promise<unknown>): Promise<Tally> {
    const tally = new Tally();
    const probes: Promise<void>[] = [];
    let isOver = false;
    meanwhile.finally(() => (isOver = true)).catch(() => {});

    const probe = async (): Promise<void> => {
      const after = await this.receiptOf(this.scoresBody(posting, 0, 20));
      await until("a probe to show", () => this.leaderboard().entries({ limit: 1, after }));
    };
    for (let dueAt = performance.now(); !isOver; dueAt += PROBE_EVERY_MS) {
      await sleep(dueAt - performance.now());
      probes.push(
        probe().then(
          () => tally.record(200, dueAt),
          () => tally.record(0, dueAt),
        ),
      );
    }
    await Promise.all(probes);
    return tally;
  }

  /** Until a season has had the first revision of this round. */
  async untilFoldedInto(season: BenchRound): Promise<void> {
    const [source, { key, rules }] = [await this.definition(), await season.definition()];
    const ended =
      "SELECT 1 FROM round_fold WHERE round_key = ? AND source_key = ? AND ended_version = 1";
    await until(
      "the fold",
      async () => (await this.system.ledger.rows(ended, [key, source.key])).length === rules.shards,
    );
  }

  /** Reads until the round and the profiles are in memory. */
  async heat(kind: "live" | "settled", players: number): Promise<void> {
    const hits = (of: string): Promise<number> => this.system.metric("laurel_hot_reads_total", of);

    await until("the round to be in memory", async () => {
      await this.sendReads("neighbours", players, 1);
      const before = [await hits(kind), await hits("profiles")];
      await this.leaderboard().user(userIdOf(0));
      return (await hits(kind)) > before[0]! && (await hits("profiles")) > before[1]!;
    });
  }

  async checkRanks(expected: ExpectedStandings, players: number): Promise<void> {
    for (let rank = 1; rank <= players; rank += Math.ceil(players / 200)) {
      const { userId, score } = expected.at(rank);
      const { entry } = await this.leaderboard().user(userId);
      assert.deepEqual([entry?.rank, entry?.score], [rank, score], `the rank of ${userId}`);
    }
  }

  async checkDigest(expected: ExpectedStandings): Promise<void> {
    const { digest } = await this.system.laurel.rounds.get(this.boardId, this.roundId);
    assert.equal(digest, expected.digest(), "the digest");
  }
}

export async function giveProfiles(system: BenchSystem, players: number): Promise<void> {
  let sent = 0;
  const { target, ledger } = system;
  await flatOut(target, 2, () =>
    sent < players
      ? requestText(target, "PUT", "/v1/profiles", profilesJson((sent += 2000) - 2000, 2000))
      : undefined,
  );
  await until(
    "profiles",
    async () =>
      (await ledger.rows("SELECT 1 FROM profile WHERE user_id = ?", [userIdOf(sent - 2001)]))
        .length,
  );
}

/** Lets the JIT compilers finish before anything is measured. */
export async function warmUp(round: RoundRequests): Promise<void> {
  await round.sendBatches({ shape: SPREAD }, 30_000);
  await round.sendSingles({ shape: SPREAD }, 0, 0.7);
  for (const read of ["top", "own rank", "neighbours"] as const)
    await round.sendReads(read, 30_000, 0.5);
}
