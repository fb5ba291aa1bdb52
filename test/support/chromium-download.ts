// A headless Chromium for a machine that has none. It is downloaded once, into Laurel's cache.
import { existsSync } from "node:fs";
import { readdir, symlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { cached } from "@laurel/local-stack";
import { execa } from "execa";
import { privateApt } from "./debian.ts";

const DEBIAN_PACKAGES = ["chromium-headless-shell", "chromium-common", "fonts-dejavu-core"];

export async function downloadChromium(): Promise<string> {
  const folder = await cached("chromium", async (attempt) => {
    console.error("Downloading Chromium (needed once)");
    // Ubuntu has apt too, but its Chromium is a snap.
    const isDebian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
    await (isDebian ? fromDebian(attempt) : fromPlaywright(attempt));
    await execa(join(attempt, "chromium"), ["--version"]);
  });
  return join(folder, "chromium");
}

async function fromDebian(folder: string): Promise<void> {
  const apt = await privateApt(folder);
  await apt.downloadWithNeeds(DEBIAN_PACKAGES);
  await apt.unpack();

  const libraries = (await filesIn(folder)).filter((file) => /\.so[.\d]*$/.test(file));
  const libraryPath = [...new Set(libraries.map((file) => dirname(file)))].join(":");
  const fonts = `<dir>${folder}/usr/share/fonts</dir><cachedir>${folder}/font-cache</cachedir>`;
  const script = [
    "#!/bin/sh",
    `export LD_LIBRARY_PATH="${libraryPath}" FONTCONFIG_FILE="${folder}/fonts.conf"`,
    `exec "${folder}/usr/lib/chromium/chromium-headless-shell" "$@"`,
  ];

  await writeFile(join(folder, "fonts.conf"), `<fontconfig>${fonts}</fontconfig>`);
  await writeFile(join(folder, "chromium"), script.join("\n"), { mode: 0o755 });
}

async function fromPlaywright(folder: string): Promise<void> {
  const manifest = createRequire(import.meta.url).resolve("playwright-core/package.json");
  const installer = [join(dirname(manifest), "cli.js"), "install", "chromium-headless-shell"];
  await execa(process.execPath, installer, { env: { PLAYWRIGHT_BROWSERS_PATH: folder } });

  const program = (await filesIn(folder)).find((file) => /headless.shell$/.test(basename(file)));
  await symlink(program!, join(folder, "chromium"));
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name));
}
