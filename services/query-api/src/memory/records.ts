import { randomInt } from "node:crypto";
import { Slots, type Ref } from "./slots.ts";

/** A record starts at a multiple of this, so that a 32-bit ref can reach 16 GB. */
const UNIT = 4;
const PAGE_BITS = 15;
const PAGE_UNITS = 2 ** PAGE_BITS;
/** The lengths of the key and of the value. */
const HEAD_BYTES = 4;

const HASH_SEED = randomInt(2 ** 30);
const scratch = Buffer.alloc(2 ** 16);

/** Some text as UTF-8. */
export interface Bytes {
  buffer: Buffer;
  start: number;
  end: number;
}

/** Good only until the next call. */
export function bytesOf(text: string): Bytes {
  return { buffer: scratch, start: 0, end: scratch.write(text) };
}

export function compareSpans(a: Bytes, b: Bytes): number {
  const length = Math.min(a.end - a.start, b.end - b.start);
  for (let at = 0; at < length; at++) {
    const difference = a.buffer[a.start + at]! - b.buffer[b.start + at]!;
    if (difference !== 0) return difference;
  }
  return a.end - a.start - (b.end - b.start);
}

/** FNV-1a, with its high bits folded into the low ones, which choose the slot. */
function hashOf({ buffer, start, end }: Bytes): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ buffer[at]!, 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 2;
}

/**
 * One record for each player, outside the JavaScript heap, where millions of strings would take
 * twice the memory and slow every collection. A record has a few numbers, a key that ends in the
 * player's id, and a value.
 */
export class Records {
  private readonly pages: Buffer[] = [];
  private readonly slots = new Slots();
  /** By size in units, the first of a chain of records that were removed. */
  private readonly removed = new Map<number, Ref>();
  private readonly keyStart: number;
  private nextRef: Ref = 1;

  constructor(
    private readonly bytesBeforeId: number = 0,
    numbers: number = 0,
  ) {
    this.keyStart = HEAD_BYTES + 4 * numbers;
  }

  get size(): number {
    return this.slots.size;
  }

  get bytes(): number {
    return this.pages.length * PAGE_UNITS * UNIT + this.slots.bytes;
  }

  find(userId: string): Ref {
    const id = bytesOf(userId);
    return this.slots.find(hashOf(id), (ref) => compareSpans(this.idBytes(ref), id) === 0);
  }

  /** The player must have no record. */
  add(key: string, value: string, numbers: number[] = []): Ref {
    const [keyLength, valueLength] = [Buffer.byteLength(key), Buffer.byteLength(value)];
    const ref = this.allocate(this.unitsOf(keyLength + valueLength));
    const [page, start] = [this.pageOf(ref), startOf(ref)];

    page.writeUInt16LE(keyLength, start);
    page.writeUInt16LE(valueLength, start + 2);
    numbers.forEach((number, index) => page.writeUInt32LE(number, start + HEAD_BYTES + 4 * index));
    page.write(key + value, start + this.keyStart);

    this.slots.add(hashOf(this.idBytes(ref)), ref);
    return ref;
  }

  remove(ref: Ref): void {
    this.slots.remove(hashOf(this.idBytes(ref)), ref);

    const [page, start] = [this.pageOf(ref), startOf(ref)];
    const units = this.unitsOf(page.readUInt16LE(start) + page.readUInt16LE(start + 2));
    // The player may have been erased.
    page.fill(0, start, start + units * UNIT);
    page.writeUInt32LE(this.removed.get(units) ?? 0, start);
    this.removed.set(units, ref);
  }

  number(ref: Ref, index: number): number {
    return this.pageOf(ref).readUInt32LE(startOf(ref) + HEAD_BYTES + 4 * index);
  }

  keyBytes(ref: Ref): Bytes {
    const buffer = this.pageOf(ref);
    const at = startOf(ref);
    const start = at + this.keyStart;
    return { buffer, start, end: start + (buffer[at]! | (buffer[at + 1]! << 8)) };
  }

  key(ref: Ref): string {
    const { buffer, start, end } = this.keyBytes(ref);
    return buffer.toString("utf8", start, end);
  }

  hasValue(ref: Ref): boolean {
    return this.pageOf(ref).readUInt16LE(startOf(ref) + 2) > 0;
  }

  value(ref: Ref): string {
    const { buffer, end } = this.keyBytes(ref);
    return buffer.toString("utf8", end, end + buffer.readUInt16LE(startOf(ref) + 2));
  }

  private idBytes(ref: Ref): Bytes {
    const bytes = this.keyBytes(ref);
    bytes.start += this.bytesBeforeId;
    return bytes;
  }

  private unitsOf(textBytes: number): number {
    return Math.ceil((this.keyStart + textBytes) / UNIT);
  }

  private pageOf(ref: Ref): Buffer {
    return this.pages[ref >>> PAGE_BITS]!;
  }

  private allocate(units: number): Ref {
    const reused = this.removed.get(units);
    if (reused) {
      this.removed.set(units, this.pageOf(reused).readUInt32LE(startOf(reused)));
      return reused;
    }

    const end = this.pages.length * PAGE_UNITS;
    if (this.nextRef + units > end) {
      this.nextRef = Math.max(end, 1);
      this.pages.push(Buffer.alloc(PAGE_UNITS * UNIT));
    }
    return (this.nextRef += units) - units;
  }
}

function startOf(ref: Ref): number {
  return (ref & (PAGE_UNITS - 1)) * UNIT;
}
