import {
  groupingsOf,
  seekFraction,
  shardOf,
  type Group,
  type GroupSize,
} from "../ranking/index.ts";
import { chunksOf, Coalescer, upTo } from "../runtime/index.ts";
import type { RankStore } from "./rank-store.ts";
import {
  KEY_SEPARATOR,
  LIST_GROUPS,
  LOOK_UP,
  PROBE,
  SHOW_MARKER,
  type GroupsReply,
  type LookUpReply,
  type MarkerReply,
  type ProbeReply,
  type WholeMarkerReply,
} from "./read-scripts.ts";
import {
  playerOfValue,
  shardKeys,
  SIZE_SPAN,
  tieInGroup,
  type ShardMarker,
  type StoredPlayer,
  type StoredRules,
} from "./shard.ts";

const GROUPS_PER_CALL = 5000;

/** Asks each shard how many entries precede a sort key. */
export interface Probe {
  /** The empty key precedes everything. */
  key: string;
  seekValue: number;
  /** Count distinct scores instead of entries. */
  ties?: boolean;
  /** Count, and fetch, only the entries of this group. */
  group?: Group;
  /** Also fetch each shard's entries in this range, counted from where the key would stand. */
  window?: [from: number, to: number];
}

/** Sort keys of one shard, in order. */
export interface Window {
  keys: string[];
  /** How many of them precede the probe's key. */
  before: number;
}

export interface Answer {
  markers: ShardMarker[];
  /** For each probe, the entries before it on all shards, of how many, and each shard's window. */
  probes: { count: number; total: number; windows: Window[] }[];
}

/** The ranking store cannot give a true answer for this round until it has been refilled. */
export class NotWholeError extends Error {
  constructor() {
    super("the round is not whole in the ranking store");
  }
}

/**
 * Reads a round's shards, with one script for each however many callers are waiting. It fails with
 * `NotWholeError` rather than answer from part of a board.
 */
export class ShardReader {
  private readonly lookUps = new Coalescer((lists: string[][]) => this.lookUpAll(lists));
  private readonly questions = new Coalescer((lists: Probe[][]) => this.answerAll(lists));
  private readonly keys: string[][];

  /** By shard, an offset that it is known to have reached. A shard behind it has rolled back. */
  minOffsets: number[] = [];

  constructor(
    private readonly store: RankStore,
    private readonly round: StoredRules,
  ) {
    this.keys = upTo(round.rules.shards).map((shard) => shardKeys(store.prefix, round, shard));
  }

  get parts(): number {
    return this.keys.length;
  }

  /** Only their own shards are asked. */
  async players(userIds: string[]): Promise<(StoredPlayer | undefined)[]> {
    return (await this.lookUps.ask(userIds)).map((value, index) =>
      value === null ? undefined : playerOfValue(this.round.rules, userIds[index]!, value),
    );
  }

  /** Puts each probe to every shard. */
  ask(probes: Probe[]): Promise<Answer> {
    return this.questions.ask(probes);
  }

  /** The shards' markers, whatever state they are in, each with the name of its last refill. */
  async markers(): Promise<(ShardMarker & { refill: string })[]> {
    const replies = await Promise.all(
      this.keys.map((keys) => this.store.run(SHOW_MARKER, keys, [])),
    );
    return (replies as WholeMarkerReply[]).map((reply) => ({
      ...markerOf(reply),
      refill: reply[3],
    }));
  }

  /** Every group of a grouping that has an entry, in any order. */
  async groupSizes(grouping: string): Promise<GroupSize[]> {
    const index = groupingsOf(this.round.rules).indexOf(grouping);
    const totals = new Map<string, number>();

    for (const shard of this.keys.keys()) {
      for (const [name, size] of await this.groupSizesIn(shard, index)) {
        totals.set(name, (totals.get(name) ?? 0) + size);
      }
    }
    return Array.from(totals, ([name, total]) => ({ name, total }));
  }

  private async groupSizesIn(shard: number, grouping: number): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();

    for (let first = 0; ; first += GROUPS_PER_CALL) {
      const args = [grouping, first, first + GROUPS_PER_CALL - 1];
      const reply = (await this.store.run(LIST_GROUPS, this.keys[shard]!, args)) as GroupsReply;
      this.checkWhole(markerOf(reply), shard);

      for (const [name, score] of chunksOf(reply[3], 2)) sizes.set(name!, +score! % SIZE_SPAN);
      if (reply[3].length < 2 * GROUPS_PER_CALL) return sizes;
    }
  }

  private async lookUpAll(lists: string[][]): Promise<(string | null)[][]> {
    const userIdsByShard = this.keys.map((): string[] => []);
    const shardsAsked = lists.map((userIds) =>
      userIds.map((userId) => {
        const shard = shardOf(userId, this.round.rules.shards);
        userIdsByShard[shard]!.push(userId);
        return shard;
      }),
    );

    const found = await Promise.all(userIdsByShard.map((ids, shard) => this.lookUpIn(shard, ids)));
    const next = found.map(() => 0);
    return shardsAsked.map((shards) =>
      shards.map((shard) => found[shard]![next[shard]!++] ?? null),
    );
  }

  private async lookUpIn(shard: number, userIds: string[]): Promise<(string | null)[]> {
    if (userIds.length === 0) return [];

    const reply = (await this.store.run(LOOK_UP, this.keys[shard]!, userIds)) as LookUpReply;
    this.checkWhole(markerOf(reply), shard);
    return reply[3];
  }

  private async answerAll(lists: Probe[][]): Promise<Answer[]> {
    const groupings = groupingsOf(this.round.rules);
    const args: string[] = [];
    for (const probes of lists) {
      for (const probe of probes) addProbe(args, probe, groupings);
    }

    const replies = (await Promise.all(
      this.keys.map((keys) => this.store.run(PROBE, keys, args)),
    )) as ProbeReply[];
    const markers = replies.map(markerOf);
    markers.forEach((marker, shard) => this.checkWhole(marker, shard));
    return shareOut(lists, replies, markers);
  }

  private checkWhole({ state, offset }: ShardMarker, shard: number): void {
    if (state !== "whole" || offset < (this.minOffsets[shard] ?? -1)) throw new NotWholeError();
  }
}

function addProbe(args: string[], probe: Probe, groupings: string[]): void {
  const { seekValue, key, ties, group, window } = probe;
  const wanted = ties ? "ties" : (window?.join(" ") ?? "");

  if (group) {
    const member = ties ? tieInGroup(group.name, key) : key;
    const name = `${groupings.indexOf(group.grouping)}${group.name}`;
    args.push(seekFraction(seekValue), member, wanted, name);
  } else {
    args.push(String(seekValue), key, wanted);
    if (groupings.length > 0) args.push("");
  }
}

function markerOf([state, offset, size]: [...MarkerReply, ...unknown[]]): ShardMarker {
  return { state, offset, size };
}

function windowOf(text: string, count: number, from: number): Window {
  return {
    keys: text === "" ? [] : text.split(KEY_SEPARATOR),
    before: Math.min(count, Math.max(-from, 0)),
  };
}

/** Walks the replies in the order that the probes were written into them. */
function shareOut(lists: Probe[][], replies: ProbeReply[], markers: ShardMarker[]): Answer[] {
  let nextCount = 0;
  let nextWindow = 0;
  let nextTotal = 0;
  const boardTotal = markers.reduce((sum, { size }) => sum + size, 0);

  return lists.map((probes) => ({
    markers,
    probes: probes.map(({ window, group }) => {
      const count = replies.reduce((sum, reply) => sum + reply[3][nextCount]!, 0);
      const windows = window
        ? replies.map((reply) => windowOf(reply[4][nextWindow]!, reply[3][nextCount]!, window[0]))
        : [];
      const total = group
        ? replies.reduce((sum, reply) => sum + reply[5][nextTotal]!, 0)
        : boardTotal;
      nextCount += 1;
      if (window) nextWindow += 1;
      if (group) nextTotal += 1;
      return { count, total, windows };
    }),
  }));
}
