import { createReadStream, rmSync } from "node:fs";
import { appendFile, mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY_CHARACTERS = 16 * 2 ** 20;

interface Bucket {
  lines: string[];
  characters: number;
  file?: string;
}

/** Named buckets of lines, which move to temporary files when together they outgrow memory. */
export class Spool<Name> {
  private readonly buckets = new Map<Name, Bucket>();
  private held = 0;
  private files = 0;
  private folder: string | undefined;

  constructor(private readonly maxHeld = MEMORY_CHARACTERS) {}

  /** The line must hold no line feed. Call `spill` after every few. */
  add(name: Name, line: string): void {
    let bucket = this.buckets.get(name);
    if (!bucket) this.buckets.set(name, (bucket = { lines: [], characters: 0 }));

    bucket.lines.push(line);
    bucket.characters += line.length;
    this.held += line.length;
  }

  async spill(): Promise<void> {
    if (this.held <= this.maxHeld) return;

    if (!this.folder) {
      this.folder = await mkdtemp(join(tmpdir(), "laurel-repair-"));
      process.once("exit", this.remove);
    }
    for (const bucket of this.buckets.values()) {
      if (bucket.lines.length === 0) continue;

      bucket.file ??= join(this.folder, String(this.files++));
      await appendFile(bucket.file, `${bucket.lines.splice(0).join("\n")}\n`);
    }
    this.held = 0;
  }

  /** The names of all buckets, in groups of about this many characters. */
  *groups(maxCharacters: number): Generator<Name[]> {
    let [group, size]: [Name[], number] = [[], 0];

    for (const [name, { characters }] of this.buckets) {
      if (group.length > 0 && size + characters > maxCharacters) {
        yield group;
        [group, size] = [[], 0];
      }
      group.push(name);
      size += characters;
    }
    if (group.length > 0) yield group;
  }

  /** The lines of each bucket in order, some at a time. Nothing may be added meanwhile. */
  async *read(...names: Name[]): AsyncGenerator<string[]> {
    for (const bucket of names.map((name) => this.buckets.get(name))) {
      if (bucket?.file) yield* linesOf(bucket.file);
      if (bucket) yield bucket.lines;
    }
  }

  /** The files hold players' data, so this also runs if the process exits first. */
  readonly remove = (): void => {
    process.off("exit", this.remove);
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  };
}

async function* linesOf(file: string): AsyncGenerator<string[]> {
  let rest = "";

  for await (const text of createReadStream(file, { encoding: "utf8", highWaterMark: 2 ** 20 })) {
    const lines = (rest + String(text)).split("\n");
    rest = lines.pop()!;
    yield lines;
  }
}
