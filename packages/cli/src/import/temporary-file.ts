import { mkdtemp, open, rm, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "@laurel/shared/config";

/** The open file has no name, so not even a kill leaves it behind. */
export async function openTemporaryFile(): Promise<FileHandle> {
  const folder = await mkdtemp(join(tmpdir(), "laurel-import-")).catch(refuse);
  const file = await open(join(folder, "data"), "w+");

  await rm(folder, { recursive: true });
  return file;
}

export function append(file: FileHandle, data: Buffer | string): Promise<void> {
  return file.appendFile(data).catch(refuse);
}

function refuse(error: Error): never {
  throw new UserError(
    `Cannot write a temporary file in ${tmpdir()} (${error.message}). Set TMPDIR.`,
  );
}
