// The commands and programs in the READMEs, run as they are written, on a copy of what a clone has.
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa, type ExecaMethod } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { api, system, TestBoard } from "../support/index.ts";
import { playerToken } from "../support/tokens.ts";
import { ROOT, withDotnet, withGo } from "./toolchains.ts";

const GAME_PROJECT = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
  </PropertyGroup>
</Project>`;

const week = new TestBoard(api, "weekly-league").round("week-1");
let scratch: string;
let clone: string;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), "laurel-sdks-"));
  clone = join(scratch, "laurel");

  const { stdout } = await execa({
    cwd: ROOT,
    lines: true,
  })`git ls-files -co --exclude-standard sdks`;
  for (const path of stdout) await cp(join(ROOT, path), join(clone, path));
});

afterAll(() => rm(scratch, { recursive: true, force: true }));

/** The first block of code in that language under that heading. */
async function block(sdk: string, heading: string, language: string): Promise<string> {
  const readme = await readFile(join(clone, "sdks", sdk, "README.md"), "utf8");
  const [, code] = readme.match(
    new RegExp(`^#+ ${heading}$.*?^\`{3}${language}\n(.*?)^\`{3}`, "ms"),
  )!;
  return code.replaceAll("/path/to/laurel", clone);
}

async function shell(run: ExecaMethod, cwd: string, script: string, env: object): Promise<string> {
  const options = { cwd, env: { LAUREL_URL: system.url, ...env } };
  return (await run("bash", ["-ec", script], options)).stdout;
}

async function newProject(name: string, files: Record<string, string>): Promise<string> {
  const folder = join(scratch, name);
  await mkdir(folder);
  for (const [file, text] of Object.entries(files)) await writeFile(join(folder, file), text);
  return folder;
}

test("the Go example posts a league's week", async () => {
  const script = await block("go", "Example", "sh");

  const output = await shell(await withGo(), clone, script, { LAUREL_API_KEY: system.adminKey });

  expect(output).toContain("Posted 168 results");
  expect(output.match(/ (promote|stay|relegate)$/gm)).toHaveLength(8);
  expect((await week.read("/entries")).total).toBe(24);
});

test("the C# example shows a player their cohort", async () => {
  await api.patch(week.board.path, { visibility: "private" });
  const env = { LAUREL_PLAYER_TOKEN: await playerToken({ sub: "player-1" }) };

  const output = await shell(
    await withDotnet(),
    clone,
    await block("csharp", "Example", "sh"),
    env,
  );

  const { cohort_id, items } = await week.read("/users/player-1/cohort");
  const lines = output.split("\n").slice(-9);
  expect(lines.map((line) => line.trim().replace(/ +/g, " "))).toEqual([
    `week-1, bronze division, cohort ${cohort_id}`,
    ...items.map(
      ({ rank, user_id, score, outcome }) =>
        `${user_id === "player-1" ? "> " : ""}${rank}. ${user_id} ${score} ${outcome}`,
    ),
  ]);
});

test.concurrent("a new Go module installs the SDK and posts a score", async () => {
  const project = await newProject("server", {
    "go.mod": "module game\n\ngo 1.24\n",
    "main.go": await block("go", "Install", "go"),
  });
  const script = `${await block("go", "Install", "sh")}go run .`;

  const output = await shell(await withGo(), project, script, { LAUREL_API_KEY: system.ingestKey });

  expect(output).toBe("25");
});

test.concurrent("a new .NET project installs the SDK and reads the top", async () => {
  const login = `static Task<string> FetchTokenFromYourLoginService(CancellationToken _) =>
    Task.FromResult(Environment.GetEnvironmentVariable("TOKEN"));`;
  const program = (await block("csharp", "Read", "csharp")).replace(/https:[^"]+/, system.url);
  const project = await newProject("client", {
    "Game.csproj": GAME_PROJECT,
    "Program.cs": program + login,
  });
  const script = `${await block("csharp", "Install", "sh")}dotnet run`;

  const output = await shell(await withDotnet(), project, script, {
    TOKEN: await playerToken({ sub: "player-1" }),
  });

  const [first] = (await week.read("/top")).items;
  expect(output).toContain(`1. ${first.user_id} ${first.score}\n`);
});

test.concurrent("the JavaScript README's program prints a rank", async () => {
  const readme = await readFile(join(ROOT, "packages", "client", "README.md"), "utf8");
  const [, input] = readme.match(/^```js\n(.*?)^```/ms)!;
  const env = { LAUREL_URL: system.url, LAUREL_API_KEY: system.adminKey, FORCE_COLOR: "0" };

  const run = execa({ cwd: import.meta.dirname, env, input });

  expect((await run`node --import tsx --input-type=module`).stdout).toBe("1");
});
