// A workbook is a zip of XML parts. Each is unpacked and parsed as a stream, within limits.
import { UserError } from "@laurel/shared/config";
import { SaxesParser } from "saxes";
import { fromBufferPromise, type Entry, type ZipFile } from "yauzl";

export type Attributes = Record<string, string | undefined>;

/** Tags come without their prefix, which some programs write. */
export interface XmlListener {
  open?(tag: string, attributes: Attributes): void;
  /** `text` is what the element holds, if it has no child. */
  close?(tag: string, text: string): void;
}

const MB = 1024 * 1024;
const MAX_PACKED_BYTES = 100 * MB;
const MAX_PARTS = 10_000;
/** A sheet is read a row at a time, and the other parts are kept in memory. */
const MAX_SHEET_BYTES = 1000 * MB;
const MAX_HELD_BYTES = 100 * MB;
/** Real sheets pack to between a fifth and a thirtieth. */
const MAX_PACKING_RATIO = 100;
const MAX_DEPTH = 64;
const MAX_ELEMENT_CHARACTERS = 1_000_000;

export const SAVE_AS_CSV = 'Save the sheet as "CSV UTF-8" and import that.';

export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly parts: Map<string, Entry>,
  ) {}

  /** The zip's index is at its end, so the packed bytes are held whole. */
  static async open(bytes: AsyncIterable<Buffer>): Promise<Archive> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of bytes) {
      if ((size += chunk.length) > MAX_PACKED_BYTES)
        throw tooLarge(`is over ${MAX_PACKED_BYTES / MB} MB`);
      chunks.push(chunk);
    }

    try {
      const zip = await fromBufferPromise(Buffer.concat(chunks));
      if (zip.entryCount > MAX_PARTS) throw tooLarge(`has over ${MAX_PARTS} parts`);

      const parts = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) parts.set(entry.fileName.toLowerCase(), entry);
      return new Archive(zip, parts);
    } catch (error) {
      throw damaged(error);
    }
  }

  has(name: string): boolean {
    return this.parts.has(name.toLowerCase());
  }

  /** Reads a part whose content the listener keeps. */
  async read(name: string, listener: XmlListener): Promise<void> {
    const steps = this.stream(name, listener, MAX_HELD_BYTES);
    while (!(await steps.next()).done);
  }

  /** Yields after each chunk, so that the caller can pass on what the listener has gathered. */
  async *stream(
    name: string,
    listener: XmlListener,
    maxBytes = MAX_SHEET_BYTES,
  ): AsyncGenerator<void> {
    const parser = new XmlParser(listener);
    for await (const text of this.text(name, maxBytes)) {
      parser.write(text);
      yield;
    }
    parser.write(null);
  }

  private async *text(name: string, maxBytes: number): AsyncGenerator<string> {
    const entry = this.parts.get(name.toLowerCase());
    if (!entry) throw damaged(new Error(`it lacks ${name}`));

    // The zip reader stops a part that unpacks to more than it declares.
    const { uncompressedSize: size, compressedSize: packed } = entry;
    if (size > maxBytes) throw tooLarge(`has a part that unpacks to over ${maxBytes / MB} MB`);
    if (size > Math.max(MB, packed * MAX_PACKING_RATIO)) {
      throw tooLarge(`has a part that unpacks to over ${MAX_PACKING_RATIO} times its size`);
    }

    try {
      yield* (await this.zip.openReadStreamPromise(entry)).setEncoding("utf8");
    } catch (error) {
      throw damaged(error);
    }
  }
}

class XmlParser {
  readonly #parser = new SaxesParser();
  #text = "";
  #depth = 0;
  #sinceTag = 0;

  constructor(listener: XmlListener) {
    const local = (name: string): string => name.slice(name.indexOf(":") + 1);

    this.#parser.on("text", (text) => (this.#text += text));
    this.#parser.on("cdata", (text) => (this.#text += text));
    this.#parser.on("opentag", ({ name, attributes }) => {
      if (++this.#depth > MAX_DEPTH) throw new Error(`its XML is over ${MAX_DEPTH} levels deep`);
      this.#text = "";
      this.#sinceTag = 0;
      listener.open?.(local(name), attributes);
    });
    this.#parser.on("closetag", ({ name }) => {
      this.#depth--;
      listener.close?.(local(name), this.#text);
    });
  }

  /** Null ends the document. */
  write(text: string | null): void {
    try {
      this.#sinceTag += text?.length ?? 0;
      if (this.#sinceTag > MAX_ELEMENT_CHARACTERS)
        throw new Error("a value is over a million characters");
      this.#parser.write(text);
    } catch (error) {
      throw damaged(error);
    }
  }
}

function tooLarge(how: string): UserError {
  return new UserError(`The workbook ${how}. ${SAVE_AS_CSV}`);
}

function damaged(error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    `The workbook is damaged or cut short (${(error as Error).message}). Save it again.`,
  );
}
