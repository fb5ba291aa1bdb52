import { append, openTemporaryFile } from "../../temporary-file.ts";

/**
 * Lets `look` read as far into a text as it needs, then gives the whole text again. A pipe can be
 * read only once, so what was looked at waits on disk.
 */
export async function lookAhead<Found>(
  text: AsyncIterable<string>,
  look: (text: AsyncIterable<string>) => Promise<Found>,
): Promise<[Found, AsyncIterable<string>]> {
  const iterator = text[Symbol.asyncIterator]();
  const file = await openTemporaryFile();

  async function* recorded(): AsyncGenerator<string> {
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      await append(file, next.value);
      yield next.value;
    }
  }

  async function* again(): AsyncGenerator<string> {
    try {
      yield* file.createReadStream({ start: 0, encoding: "utf8" });
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }

  try {
    return [await look(recorded()), again()];
  } catch (error) {
    await Promise.all([file.close(), iterator.return?.()]);
    throw error;
  }
}
