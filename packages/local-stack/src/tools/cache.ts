import { existsSync, lstatSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, readdir, realpath, rm, stat, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

const ABANDONED_AFTER_MS = 86_400_000;

export function cacheDir(): string {
  const { LAUREL_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(LAUREL_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "laurel"));
}

/**
 * Gives the cache's folder of that name, calling `fill` if there is none.
 *
 * Each attempt fills a folder of its own and publishes it with one symbolic link, so an
 * interrupted or concurrent one is never seen. A rename would break conda's absolute paths.
 */
export async function cached(
  name: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const link = join(cacheDir(), name);
  const isLinked = lstatSync(link, { throwIfNoEntry: false }) !== undefined;
  if (existsSync(link)) return realpath(link);

  // Someone has deleted the folder but not its link.
  if (isLinked) rmSync(link, { force: true });
  await mkdir(cacheDir(), { recursive: true });
  await removeAbandoned(name);
  const attempt = await mkdtemp(`${link}.`);

  try {
    await fill(attempt);
    await symlink(basename(attempt), link);
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
  return realpath(link);
}

async function removeAbandoned(name: string): Promise<void> {
  const attempts = (await readdir(cacheDir())).filter((entry) => entry.startsWith(`${name}.`));

  for (const attempt of attempts) {
    const folder = join(cacheDir(), attempt);
    const stats = await stat(folder).catch(() => undefined);
    // Not mtime: unpacking an archive may give the folder the date on which that was made.
    if (stats && Date.now() - stats.ctimeMs > ABANDONED_AFTER_MS) {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
