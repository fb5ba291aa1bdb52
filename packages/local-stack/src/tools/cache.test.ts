import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { cached, cacheDir } from "./cache.ts";

beforeEach(() => void vi.stubEnv("LAUREL_CACHE_DIR", mkdtempSync(join(tmpdir(), "laurel-cache-"))));
afterEach(() => rmSync(cacheDir(), { recursive: true }));

async function fill(folder: string) {
  writeFileSync(join(folder, "first"), "");
  await sleep(10);
  writeFileSync(join(folder, "second"), "");
}

test("concurrent downloads agree on one whole folder, which is not filled again", async () => {
  const folders = await Promise.all([1, 2, 3, 4].map(() => cached("tool-1", fill)));
  const later = await cached("tool-1", () => Promise.reject(new Error("filled again")));

  expect(new Set(folders)).toEqual(new Set([later]));
  expect(readdirSync(later)).toEqual(["first", "second"]);
  expect(readdirSync(cacheDir()), "the folder and its link").toHaveLength(2);
});

test("what a killed download left is never used, and is removed once it is old", async () => {
  const left = join(cacheDir(), "tool-1.killed");
  mkdirSync(left);
  writeFileSync(join(left, "first"), "");
  vi.setSystemTime(Date.now() + 2 * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());

  expect(readdirSync(await cached("tool-1", fill))).toEqual(["first", "second"]);
  expect(readdirSync(cacheDir())).not.toContain("tool-1.killed");
});

test("a download under way is left alone, though its archive gave it an old date", async () => {
  const underWay = join(cacheDir(), "tool-1.unpacking");
  mkdirSync(underWay);
  utimesSync(underWay, 0, 0);
  await cached("tool-1", fill);

  expect(readdirSync(cacheDir())).toContain("tool-1.unpacking");
});

test("a folder that was deleted is downloaded again", async () => {
  rmSync(await cached("tool-1", fill), { recursive: true });

  expect(readdirSync(await cached("tool-1", fill))).toEqual(["first", "second"]);
});
