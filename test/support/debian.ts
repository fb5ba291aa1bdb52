// Programs from Debian's packages. They are unpacked and not installed, which needs no root.
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import pRetry from "p-retry";

/** apt-get with package lists of its own in `folder`, since the system's may be old or missing. */
export async function privateApt(folder: string) {
  const state = join(folder, "apt");
  const archives = join(state, "archives");
  for (const name of ["lists", "archives"]) {
    await mkdir(join(state, name, "partial"), { recursive: true });
  }

  const settings = [`Dir::State=${state}`, `Dir::Cache=${state}`, "Debug::NoLocking=1"];
  const flags = ["--yes", "--quiet", ...settings.flatMap((setting) => ["-o", setting])];
  // A mirror may fail one file of many. Another try fetches only those that are missing.
  const run = (...args: string[]) =>
    pRetry(() => execa("apt-get", [...flags, ...args], { cwd: archives }), { retries: 3 });

  // One source that is out of reach fails the update, though the others may have all that is needed.
  await run("update").catch(() => {});

  return {
    /** Downloads one package. */
    download: (name: string) => run("download", name),

    /** Downloads packages, and whatever they need that the system lacks. */
    downloadWithNeeds: (names: string[]) =>
      run("install", "--download-only", "--reinstall", "--no-install-recommends", ...names),

    /** Unpacks the downloads into `folder`, as if it were `/`. */
    async unpack(): Promise<void> {
      const files = (await readdir(archives)).filter((file) => file.endsWith(".deb"));
      for (const file of files)
        await execa("dpkg-deb", ["--extract", join(archives, file), folder]);
      await rm(state, { recursive: true });
    },
  };
}
