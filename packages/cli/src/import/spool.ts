import type { FileHandle } from "node:fs/promises";
import type { CheckedScore } from "./score-reader.ts";
import { append, openTemporaryFile } from "./temporary-file.ts";

export interface Batch {
  roundId: string;
  /** How many scores of the round came before this batch. */
  start: number;
  scores: CheckedScore[];
}

const BATCH_SCORES = 2500;
const MAX_HELD_SCORES = 50_000;

/**
 * Holds checked scores on disk, in batches by round, until all are known to be good. So memory stays
 * bounded, a pipe can be imported, and what is sent is what was checked even if the source changes.
 */
export class Spool {
  readonly #filling = new Map<string, Batch>();
  #heldScores = 0;
  #size = 0;

  private constructor(private readonly file: FileHandle) {}

  static async open(): Promise<Spool> {
    return new Spool(await openTemporaryFile());
  }

  async add(roundId: string, score: CheckedScore): Promise<void> {
    const batch = this.#filling.get(roundId) ?? { roundId, start: 0, scores: [] };
    this.#filling.set(roundId, batch);
    batch.scores.push(score);
    this.#heldScores++;

    if (batch.scores.length === BATCH_SCORES) await this.#write(batch);
    if (this.#heldScores === MAX_HELD_SCORES) await this.#writeAll();
  }

  /** May be read more than once. */
  async *batches(): AsyncGenerator<Batch> {
    await this.#writeAll();

    for (let position = 0; position < this.#size;) {
      const length = (await this.#read(position, 4)).readUInt32BE();
      yield JSON.parse((await this.#read(position + 4, length)).toString()) as Batch;
      position += 4 + length;
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }

  async #read(position: number, length: number): Promise<Buffer> {
    const { buffer } = await this.file.read(Buffer.alloc(length), 0, length, position);
    return buffer;
  }

  async #writeAll(): Promise<void> {
    for (const batch of this.#filling.values()) {
      if (batch.scores.length > 0) await this.#write(batch);
    }
  }

  /** Each batch is its length in four bytes, then its JSON. */
  async #write(batch: Batch): Promise<void> {
    const bytes = Buffer.from(`    ${JSON.stringify(batch)}`);
    bytes.writeUInt32BE(bytes.length - 4);
    await append(this.file, bytes);

    this.#size += bytes.length;
    this.#heldScores -= batch.scores.length;
    batch.start += batch.scores.length;
    batch.scores = [];
  }
}
