// The ranking store against MySQL or, for an archived round, against ClickHouse.
import {
  readListed,
  hasTask,
  markerOffset,
  readShards,
  type ShardProgress,
  type Sql,
} from "@laurel/shared/ledger";
import {
  cohortOfStanding,
  pagesOf,
  rankedScore,
  shardOf,
  type Result,
} from "@laurel/shared/ranking";
import { ShardReader, type ShardMarker } from "@laurel/shared/rank-store";
import {
  isErasing,
  moving,
  REBUILD,
  roundsIn,
  Tally,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { groupBy, pollUntil } from "@laurel/shared/runtime";
import { damagedShards, isCurrent } from "../ranks/refill.ts";
import { isRanked } from "../round/next-step.ts";
import { hasMoved, readState, type RoundState } from "../round/state.ts";
import { ShardsMoved } from "../settle/write-draft.ts";
import { standingsOf, type Stores } from "../stores.ts";
import { readPlayers } from "../tables/score-store.ts";
import { lockShard } from "../tables/shard-store.ts";
import { GroupTally, RankAudit, type WrongEntries } from "./rank-audit.ts";
import { rebuildRound } from "./rebuild.ts";

const CHUNK_PLAYERS = 2000;
/** A batch reaches the ranking store just after MySQL. */
const CATCH_UP_MS = 1000;

export function checkRanks(stores: Stores): Check {
  return {
    name: "the ranking store with MySQL",
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const { round } of roundsIn(stores.ledger, scope, { ranked: true })) {
        const state = await readState(stores.ledger, round.key);
        if (!state || !isRanked(state)) continue;

        const finding = await new RankCheck(stores, state, advance).run().catch((error) => {
          if (!(error instanceof ShardsMoved)) throw error;
          return moving("Redis", round);
        });
        if (finding) yield finding;
      }
    },
  };
}

class RankCheck {
  private readonly wrong = { lookup: new Tally(), order: new Tally(), extra: new Tally() };
  private readonly faults: string[] = [];

  constructor(
    private readonly stores: Stores,
    private readonly state: RoundState,
    private readonly advance: (count: number) => void,
  ) {}

  async run(): Promise<Finding | undefined> {
    const { stores, state, wrong, faults } = this;
    const { round, shards, result } = state;
    const mend = (): Promise<void> => rebuildRound(stores, state);
    const finding = { state: "differs", store: "Redis", round, cure: REBUILD, mend } as const;

    const unready = await this.checkMarkers();
    if (unready) return { ...finding, ...unready };

    if (result?.archived) await this.compareWithWarehouse();
    else for (const shard of shards) await this.compareWithLedger(shard);

    if (wrong.lookup.count > 0) faults.push(`the player lookup is wrong for ${wrong.lookup}`);
    if (wrong.order.count > 0) faults.push(`the ordered set is wrong for ${wrong.order}`);
    if (wrong.extra.count > 0) faults.push(`${wrong.extra} should hold no rank`);
    return faults.length > 0 ? { ...finding, what: faults.join("; ") } : undefined;
  }

  private async checkMarkers(): Promise<(Partial<Finding> & { what: string }) | undefined> {
    const { ledger } = this.stores;
    const { round, shards } = this.state;
    const [damaged] = await damagedShards(this.stores, round, shards);
    const isOwed = await hasTask(ledger, ["refill"], round.key);
    const markers = await this.markers();

    const now = await readShards(ledger, round.key);
    if (now.length === 0 || now.some(({ ranked }) => !ranked)) throw new ShardsMoved();
    const ahead = now.find((shard) => markers[shard.shard]!.offset > markerOffset(shard));
    if (ahead) return { what: `shard ${ahead.shard} is ahead of MySQL` };
    if (!damaged) return undefined;

    const marker = markers[damaged.shard]!;
    if (isCurrent(marker, damaged)) throw new ShardsMoved();
    if (!isOwed && marker.state !== "refilling") {
      return { what: `shard ${damaged.shard} is ${marker.state.replace("whole", "out of date")}` };
    }
    const progress = markers.map(({ size }) => size).join();
    return { state: "behind", what: "a refill has not finished", progress };
  }

  private async compareWithLedger(shard: ShardProgress): Promise<void> {
    const { key, rules } = this.state.round;
    const audit = this.auditOf(shard.shard);
    const groups = new GroupTally(this.state.round);
    let total = 0;

    for (let after: string | undefined = ""; after !== undefined;) {
      const from: string = after;
      const { players, next, wrong } = await this.confirm(shard, async (sql) => {
        const { entries: players, next } = await readListed(
          sql,
          key,
          shard.shard,
          from,
          CHUNK_PLAYERS,
        );
        const wrong = await audit.wrongEntries(players);
        return { players, next, wrong, isClean: wrong.lookup.length + wrong.order.length === 0 };
      });
      this.note(wrong);
      for (const player of players) groups.add(player);
      this.advance(players.length);
      total += players.length;
      after = next;
    }

    const marker = (await this.markers())[shard.shard]!;
    if (marker.size !== total) await this.findExtras(shard, marker);
    if (rules.ties === "dense") await this.compareTies(shard);
    await this.compareGroups(shard.shard, groups);
  }

  /** A group's players are spread over the whole shard, so this needs it to stand still. */
  private async compareGroups(shard: number, groups: GroupTally): Promise<void> {
    if (await this.auditOf(shard).holdsGroups(groups)) return;
    if (await hasMoved(this.stores.ledger, this.state)) return;

    this.faults.push(`the groups of shard ${shard} are wrong`);
  }

  private async findExtras(shard: ShardProgress, { size }: ShardMarker): Promise<void> {
    const audit = this.auditOf(shard.shard);

    for (let offset = 0; offset < size; offset += CHUNK_PLAYERS) {
      const { extra } = await this.confirm(shard, async (sql) => {
        const userIds = await audit.userIdsAt(offset, CHUNK_PLAYERS);
        const players = await readPlayers(
          sql,
          userIds.map((userId) => ({ shard, userId })),
        );
        const extra = userIds.filter((userId) => {
          const player = players.get(shard.roundKey + userId);
          return !player || !rankedScore(player);
        });
        return { extra, isClean: extra.length === 0 };
      });
      for (const userId of extra) this.wrong.extra.add(userId);
      this.advance(CHUNK_PLAYERS);
    }
  }

  /** A score's players are spread over the whole shard, so this needs it to stand still. */
  private async compareTies(shard: ShardProgress): Promise<void> {
    const { ledger } = this.stores;
    const { key, rules } = this.state.round;
    const audit = this.auditOf(shard.shard);
    // Vitess cannot group by a constant.
    const ties = ledger.pages<Result & { size: number }>(
      `SELECT score, ${rules.subscoreOrder ? "COALESCE(subscore, 0)" : "0"} AS subscore, COUNT(*) AS size
       FROM round_score WHERE round_key = ? AND listed GROUP BY ${rules.subscoreOrder ? "1, 2" : "1"}`,
      [key],
      CHUNK_PLAYERS,
    );

    let [count, isRight] = [0, true];
    for await (const page of ties) {
      isRight &&= await audit.holdsTies(page);
      count += page.length;
    }
    if (isRight && count === (await audit.countTies())) return;
    if (!(await hasMoved(ledger, this.state))) this.faults.push("the distinct scores are wrong");
  }

  private async compareWithWarehouse(): Promise<void> {
    const { stores, state } = this;
    const { round, result } = state;
    if (!stores.warehouse) return;
    if (await isErasing(stores.ledger)) throw new ShardsMoved();

    const groups = state.shards.map(() => new GroupTally(round));
    for await (const page of pagesOf(standingsOf(stores, round, result!), result!.total)) {
      const seated = page.map((each) => ({ ...each, cohort: cohortOfStanding(round.rules, each) }));
      const byShard = groupBy(seated, ({ userId }) => shardOf(userId, round.rules.shards));
      for (const [shard, players] of byShard) {
        this.note(await this.auditOf(shard).wrongEntries(players));
        for (const player of players) groups[shard]!.add(player);
      }
      this.advance(page.length);
    }
    for (const [shard, tally] of groups.entries()) await this.compareGroups(shard, tally);

    const markers = await this.markers();
    const size = markers.reduce((sum, marker) => sum + marker.size, 0);
    if (size !== result!.total) this.faults.push(`it has ${size} players, not ${result!.total}`);
    const isWhole = markers.every((marker) => marker.state === "whole");
    if (!isWhole || (await hasMoved(stores.ledger, state))) throw new ShardsMoved();
  }

  /** Writes make the stores differ for a moment, so a difference is read again under the lock. */
  private async confirm<Read extends { isClean: boolean }>(
    { roundKey, shard }: ShardProgress,
    read: (sql: Sql) => Promise<Read>,
  ): Promise<Read> {
    const { ledger, signal } = this.stores;
    const first = await read(ledger);
    if (first.isClean) return first;

    return ledger.transaction(async (sql) => {
      const progress = await lockShard(sql, roundKey, shard);
      if (!progress?.ranked || progress.frozen) throw new ShardsMoved();
      const isLevel = async (): Promise<boolean> =>
        isCurrent((await this.markers())[shard]!, progress);

      const patience = { withinMs: CATCH_UP_MS, maxRestMs: 10, signal };
      if (!(await pollUntil(isLevel, patience))) throw new ShardsMoved();
      const second = await read(sql);
      if (!(await isLevel())) throw new ShardsMoved();
      return second;
    });
  }

  private note({ lookup, order }: WrongEntries): void {
    for (const userId of lookup) this.wrong.lookup.add(userId);
    for (const userId of order) this.wrong.order.add(userId);
  }

  private auditOf(shard: number): RankAudit {
    return new RankAudit(this.stores.ranks, this.state.round, shard);
  }

  private markers(): Promise<ShardMarker[]> {
    return new ShardReader(this.stores.ranks, this.state.round).markers();
  }
}
