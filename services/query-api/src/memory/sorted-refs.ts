import type { Ref } from "./slots.ts";

/** What an object and a typed array take beside their contents. */
const CHUNK_OVERHEAD_BYTES = 250;

interface Chunk {
  refs: Uint32Array;
  length: number;
}

/** A place in the list. It is good until the list changes. */
export interface Spot {
  chunk: number;
  index: number;
}

/** How many of the first `count` indexes pass a test that only the first few of them can pass. */
function countPassing(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A long list, in an order that its user keeps. It is cut into chunks, so a change moves only one. */
export class SortedRefs {
  /** None is empty, unless it is the only one. */
  private readonly chunks: Chunk[];
  /** How many refs precede each chunk. Changes come in batches, so it is worked out when needed. */
  private starts: number[] | undefined;

  constructor(private readonly chunkSize: number = 512) {
    this.chunks = [{ refs: new Uint32Array(chunkSize), length: 0 }];
  }

  get bytes(): number {
    return this.chunks.length * (4 * this.chunkSize + CHUNK_OVERHEAD_BYTES);
  }

  /** The spot of the first ref that is not before what is sought, or the end. */
  seek(isBefore: (ref: Ref) => boolean): Spot {
    const { chunks } = this;
    const chunk = countPassing(chunks.length - 1, (at) => isBefore(lastOf(chunks[at]!)));
    const { refs, length } = chunks[chunk]!;
    return { chunk, index: countPassing(length, (at) => isBefore(refs[at]!)) };
  }

  countBefore({ chunk, index }: Spot): number {
    return this.chunkStarts()[chunk]! + index;
  }

  /** The ref at a spot, or one step from it. 0 beyond either end. */
  near({ chunk, index }: Spot, step: -1 | 0 | 1): Ref {
    const { chunks } = this;
    const { refs, length } = chunks[chunk]!;

    if (index + step < 0) return chunk > 0 ? lastOf(chunks[chunk - 1]!) : 0;
    return index + step < length ? refs[index + step]! : (chunks[chunk + 1]?.refs[0] ?? 0);
  }

  /** The list must reach `to`. */
  slice(from: number, to: number): Ref[] {
    const starts = this.chunkStarts();
    const found: Ref[] = [];
    let chunk = countPassing(starts.length, (at) => starts[at]! <= from) - 1;

    for (let at = from; at < to; at++) {
      if (at === starts[chunk + 1]) chunk += 1;
      found.push(this.chunks[chunk]!.refs[at - starts[chunk]!]!);
    }
    return found;
  }

  insert({ chunk: at, index }: Spot, ref: Ref): void {
    const chunk = this.chunks[at]!;
    chunk.refs.copyWithin(index + 1, index, chunk.length++)[index] = ref;
    this.starts = undefined;
    if (chunk.length < this.chunkSize) return;

    chunk.length /= 2;
    const refs = new Uint32Array(this.chunkSize);
    refs.set(chunk.refs.subarray(chunk.length));
    this.chunks.splice(at + 1, 0, { refs, length: chunk.length });
  }

  remove({ chunk: at, index }: Spot): void {
    const [chunk, next] = [this.chunks[at]!, this.chunks[at + 1]];
    chunk.refs.copyWithin(index, index + 1, chunk.length--);
    this.starts = undefined;

    if (chunk.length === 0 && this.chunks.length > 1) {
      this.chunks.splice(at, 1);
    } else if (next && chunk.length + next.length <= this.chunkSize / 2) {
      // As players improve, the foot of a board would fill with chunks that are nearly empty.
      chunk.refs.set(next.refs.subarray(0, next.length), chunk.length);
      chunk.length += next.length;
      this.chunks.splice(at + 1, 1);
    }
  }

  private chunkStarts(): number[] {
    let count = 0;
    return (this.starts ??= this.chunks.map(({ length }) => (count += length) - length));
  }
}

function lastOf({ refs, length }: Chunk): Ref {
  return refs[length - 1]!;
}
