// A workbook is a zip that is read whole into memory, so its size is checked first.
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { UserError } from "@laurel/shared/config";
import { fromBufferPromise } from "yauzl";

export interface Archive {
  bytes: Buffer;
  /** The part with the workbook's own settings. */
  settingsXml: string;
}

/** Reading takes 10 to 15 times the unpacked size in memory. */
const MAX_MB = 40;
const MAX_BYTES = MAX_MB * 1024 * 1024;
const MAX_PARTS = 10_000;
const SETTINGS_PART = /(^|\/)workbook\d*\.xml$/i;

const SAVE_AS_CSV = 'Save the sheet as "CSV UTF-8" and import that.';

export async function openArchive(input: AsyncIterable<Buffer>): Promise<Archive> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    if ((size += chunk.length) > MAX_BYTES) throw tooLarge(`is over ${MAX_MB} MB`);
    chunks.push(chunk);
  }

  const bytes = Buffer.concat(chunks);
  const settingsXml = await checkParts(bytes).catch((error: unknown) => {
    throw damaged(error);
  });
  if (settingsXml !== undefined) return { bytes, settingsXml };

  throw new UserError(
    `This zip file is not an .xlsx workbook. Unpack it or, if it is another kind of workbook: ${SAVE_AS_CSV}`,
  );
}

/** Unpacks each part, which fails if it is larger than it declares. Gives the settings part. */
async function checkParts(bytes: Buffer): Promise<string | undefined> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MAX_PARTS) throw tooLarge(`has over ${MAX_PARTS} parts`);

  let settingsXml: string | undefined;
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > MAX_BYTES) throw tooLarge(`unpacks to over ${MAX_MB} MB`);

    const part = await zip.openReadStreamPromise(entry);
    if (SETTINGS_PART.test(entry.fileName)) settingsXml = await text(part);
    else await finished(part.resume());
  }
  return settingsXml;
}

export function tooLarge(how: string): UserError {
  return new UserError(`The workbook ${how}. ${SAVE_AS_CSV}`);
}

export function damaged(error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    `The workbook is damaged or cut short (${(error as Error).message}). Save it again.`,
  );
}
