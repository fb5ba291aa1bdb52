import {
  groupingsOf,
  groupNamesOf,
  resultKey,
  resultKeyLength,
  tieKeyLength,
  type Grouped,
  type GroupSize,
  type Result,
  type Rules,
} from "@laurel/shared/ranking";
import type { Answer, Probe, StoredPlayer } from "@laurel/shared/rank-store";
import type { RankIndex } from "../read/ranked-round.ts";
import { EntryOrder } from "./entry-order.ts";
import { GroupNumbers } from "./group-numbers.ts";
import { Records } from "./records.ts";
import type { Ref } from "./slots.ts";

/** A round's entries and their attributes, in board order and in that of each grouping. */
export class EntryIndex implements RankIndex {
  readonly parts = 1;
  /** A record has the number of each of the entry's groups or 0, its sort key, and its attributes. */
  private readonly records: Records;
  private readonly board: EntryOrder;
  private readonly groupings: { name: string; groups: GroupNumbers; order: EntryOrder }[];

  constructor(private readonly rules: Rules) {
    const names = groupingsOf(rules);
    const records = new Records(resultKeyLength(rules), names.length);
    const tieLength = rules.ties === "dense" ? tieKeyLength(rules) : undefined;

    this.records = records;
    this.board = new EntryOrder(records, () => 0, tieLength);
    this.groupings = names.map((name, index) => ({
      name,
      groups: new GroupNumbers(),
      order: new EntryOrder(records, (ref) => records.number(ref, index), tieLength),
    }));
  }

  get size(): number {
    return this.records.size;
  }

  get bytes(): number {
    return this.groupings.reduce(
      (bytes, { groups, order }) => bytes + groups.bytes + order.bytes,
      this.records.bytes + this.board.bytes,
    );
  }

  /** Null takes the player off the board. */
  set(userId: string, entry: (Result & Grouped) | null): void {
    const old = this.records.find(userId);
    if (old) this.remove(old);
    if (entry) this.add(userId, entry);
  }

  async players(userIds: string[]): Promise<(StoredPlayer | undefined)[]> {
    const { records, groupings } = this;

    return userIds.map((userId) => {
      const ref = records.find(userId);
      if (!ref) return undefined;

      const groupNames = groupings.map(
        ({ groups }, at) => groups.nameOf(records.number(ref, at)) ?? "",
      );
      return { key: records.key(ref), hasAttributes: records.hasValue(ref), groupNames };
    });
  }

  async attributesOf(userId: string): Promise<string | null> {
    const ref = this.records.find(userId);
    return (ref && this.records.value(ref)) || null;
  }

  async ask(probes: Probe[]): Promise<Pick<Answer, "probes">> {
    return { probes: probes.map((probe) => this.answer(probe)) };
  }

  async groupSizes(grouping: string): Promise<GroupSize[]> {
    return this.groupings.find(({ name }) => name === grouping)?.groups.sizes() ?? [];
  }

  private answer(probe: Probe): Answer["probes"][number] {
    if (!probe.group) return this.board.answer(probe, 0, this.size);

    const { groups, order } = this.groupings.find(({ name }) => name === probe.group!.grouping)!;
    const group = groups.find(probe.group.name);
    return group
      ? order.answer(probe, group.number, group.total)
      : { count: 0, total: 0, windows: [] };
  }

  private add(userId: string, entry: Result & Grouped): void {
    const { rules, groupings } = this;
    const numbers = groupNamesOf(rules, entry).map((name, at) =>
      name ? groupings[at]!.groups.join(name) : 0,
    );
    const ref = this.records.add(resultKey(rules, entry) + userId, entry.attributes ?? "", numbers);

    this.board.add(ref);
    groupings.forEach(({ order }, at) => numbers[at] && order.add(ref));
  }

  private remove(ref: Ref): void {
    this.board.remove(ref);
    for (const [at, { groups, order }] of this.groupings.entries()) {
      const number = this.records.number(ref, at);
      if (number === 0) continue;

      order.remove(ref);
      groups.leave(number);
    }
    this.records.remove(ref);
  }
}
