import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { cleanEnvironment, ENTRY, runCommand } from "../support/cli.ts";
import { waitFor } from "../support/waiting.ts";

const LIVE_ROW = /^ +1 +bot-\d+ +\w+ \w+ Bot +\d+ +gold$/m;

function startDemo(dataDir: string) {
  const child = execa(process.execPath, [ENTRY, "demo", "--data-dir", dataDir], {
    env: cleanEnvironment(),
    extendEnv: false,
    reject: false,
    all: true,
    forceKillAfterDelay: false,
  });
  const demo = {
    output: "",
    shows: (pattern: RegExp) => waitFor(() => expect(demo.output).toMatch(pattern), 90_000),
    async stop() {
      child.kill("SIGINT");
      return (await child).exitCode;
    },
  };

  child.all.on("data", (text) => (demo.output += text));
  onTestFinished(async () => void (await demo.stop()));
  return demo;
}

test("the demo plays and settles, and runs again on its data", { timeout: 240_000 }, async () => {
  const dataDir = await mkdtemp(join(tmpdir(), "laurel-demo-"));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));

  const first = startDemo(dataDir);
  await first.shows(LIVE_ROW);
  const page = await fetch(/curl '(.*)'/.exec(first.output)[1]).then((answer) => answer.json());
  const key = await readFile(join(dataDir, "admin.key"), "utf8");

  // Sooner than waiting for the round's end.
  await runCommand(["close", "demo-arena", "current", "--data-dir", dataDir]);
  await first.shows(/settled with \d+ players: .* Bot \(gold\)/);

  expect(page).toMatchObject({ board_id: "demo-arena" });
  expect(first.output).not.toContain(key.trim());
  expect(first.output).not.toContain("\u001b");
  expect(await first.stop()).toBe(0);

  const second = startDemo(dataDir);
  await second.shows(/Laurel is ready/);
  await second.shows(/Season points: /);
  await second.shows(/League: /);
  await second.shows(/Clans: The \w+ \d+/);
  await waitFor(async () => {
    const { stdout } = await runCommand(["rounds", "demo-arena", "--data-dir", dataDir]);
    expect(stdout).toMatch(new RegExp(`${/Round (\d+) settled/.exec(first.output)[1]} +settled`));
  });
  expect(second.output).toMatch(LIVE_ROW);
});
