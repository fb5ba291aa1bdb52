/** Names a record. It is never 0, which stands for none. */
export type Ref = number;

const FIRST_CAPACITY = 64;
const MAX_LOAD = 0.75;

/** A hash table of refs, with linear probing. A `Map` would take several times the memory. */
export class Slots {
  /** Each slot is a hash and then a ref, so that growing reads no record. */
  private cells = new Uint32Array(2 * FIRST_CAPACITY);
  private mask = FIRST_CAPACITY - 1;
  size = 0;

  get bytes(): number {
    return this.cells.byteLength;
  }

  find(hash: number, isIt: (ref: Ref) => boolean): Ref {
    return this.refAt(this.slotOf(hash, isIt));
  }

  add(hash: number, ref: Ref): void {
    if (++this.size > MAX_LOAD * this.mask) this.grow();
    this.place(hash, ref);
  }

  /** Later refs move back into the hole, or a search for them would stop there. */
  remove(hash: number, ref: Ref): void {
    const { cells, mask } = this;
    let hole = this.slotOf(hash, (other) => other === ref);

    for (let slot = (hole + 1) & mask; this.refAt(slot) !== 0; slot = (slot + 1) & mask) {
      const pastItsOwn = (slot - cells[2 * slot]!) & mask;
      if (pastItsOwn < ((slot - hole) & mask)) continue;

      this.fill(hole, cells[2 * slot]!, this.refAt(slot));
      hole = slot;
    }
    this.fill(hole, 0, 0);
    this.size -= 1;
  }

  /** The slot that has it, or else the first empty one. */
  private slotOf(hash: number, isIt: (ref: Ref) => boolean): number {
    for (let slot = hash & this.mask; ; slot = (slot + 1) & this.mask) {
      const ref = this.refAt(slot);
      if (ref === 0 || (this.cells[2 * slot] === hash && isIt(ref))) return slot;
    }
  }

  private refAt(slot: number): Ref {
    return this.cells[2 * slot + 1]!;
  }

  private fill(slot: number, hash: number, ref: Ref): void {
    this.cells[2 * slot] = hash;
    this.cells[2 * slot + 1] = ref;
  }

  private place(hash: number, ref: Ref): void {
    let slot = hash & this.mask;
    while (this.refAt(slot) !== 0) slot = (slot + 1) & this.mask;
    this.fill(slot, hash, ref);
  }

  private grow(): void {
    const old = this.cells;
    this.cells = new Uint32Array(2 * old.length);
    this.mask = old.length - 1;

    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] !== 0) this.place(old[at]!, old[at + 1]!);
    }
  }
}
