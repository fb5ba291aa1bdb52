import type { GroupSize } from "@laurel/shared/ranking";

/** A name, an object, and an entry in each of two maps. */
const BYTES_PER_GROUP = 200;

interface NumberedGroup extends GroupSize {
  number: number;
}

/** Numbers the groups of one grouping from 1, and counts their entries. An emptied one is forgotten. */
export class GroupNumbers {
  private readonly byName = new Map<string, NumberedGroup>();
  private readonly byNumber = new Map<number, NumberedGroup>();
  private highest = 0;

  get bytes(): number {
    return this.byName.size * BYTES_PER_GROUP;
  }

  join(name: string): number {
    let group = this.byName.get(name);
    if (!group) {
      group = { name, total: 0, number: ++this.highest };
      this.byName.set(name, group);
      this.byNumber.set(group.number, group);
    }
    group.total += 1;
    return group.number;
  }

  leave(number: number): void {
    const group = this.byNumber.get(number)!;
    if (--group.total > 0) return;

    this.byName.delete(group.name);
    this.byNumber.delete(number);
  }

  find(name: string): NumberedGroup | undefined {
    return this.byName.get(name);
  }

  nameOf(number: number): string | undefined {
    return this.byNumber.get(number)?.name;
  }

  sizes(): GroupSize[] {
    return Array.from(this.byName.values(), ({ name, total }) => ({ name, total }));
  }
}
