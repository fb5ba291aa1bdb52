import { UserError } from "@laurel/shared/config";

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

export function unreadable(path: string, error: unknown): UserError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new UserError(`Cannot read ${path}: ${FILE_FAULTS[code] ?? message}.`);
}
