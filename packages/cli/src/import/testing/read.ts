// For tests: checks a file's content as `laurel import` would, with no server.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withBoardDefaults, type BoardFields } from "@laurel/shared/contracts";
import { checkRows, type Checked, type CheckOptions } from "../check.ts";
import type { CheckedScore } from "../score-reader.ts";
import { fileSource, type FileOptions } from "../sources/file.ts";

export async function check(
  content: string | Uint8Array,
  options: Partial<FileOptions & CheckOptions> = {},
  rules: BoardFields = { decimals: 2 },
): Promise<Checked & { scores: CheckedScore[] }> {
  const folder = await mkdtemp(join(tmpdir(), "laurel-test-"));
  const path = join(folder, "scores");
  const all = { encoding: "utf-8", round: "r1", ...options };
  const scores: CheckedScore[] = [];

  try {
    await writeFile(path, content);
    const source = await fileSource(path, all, { update() {} });
    const board = withBoardDefaults("board", rules);
    return {
      ...(await checkRows(source, board, all, (_, score) => void scores.push(score))),
      scores,
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function read(...given: Parameters<typeof check>): Promise<CheckedScore[]> {
  return (await check(...given)).scores;
}
