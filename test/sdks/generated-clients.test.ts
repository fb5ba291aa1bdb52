// Clients that are generated from /openapi.json, as the manual advises for other languages.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { api, freshRound, system } from "../support/index.ts";
import { EXTREME_SCORES } from "./extreme-scores.ts";
import { BUILT, GO_MODULE, withGo, withPython } from "./toolchains.ts";

const DOCUMENT = join(BUILT, "openapi.json");
const PYTHON = join(import.meta.dirname, "python");

beforeAll(async () => writeFile(DOCUMENT, JSON.stringify(await api.get("/openapi.json"))));

/** `send` runs a program that posts the scores in its arguments and reads them back. */
async function expectScoresUnchanged(send: (args: string[]) => Promise<{ stdout: string }>) {
  for (const { decimals, scores } of EXTREME_SCORES) {
    const round = await freshRound({ decimals });
    const args = [system.url, system.adminKey, round.board.id, round.id, ...scores.map(String)];

    const read = JSON.parse((await send(args)).stdout);

    expect((await round.read("/entries")).items.map(({ score }) => score)).toEqual(scores);
    expect(read.scores).toEqual(scores);
    expect(read.csv).toBe(await round.read("/export"));
  }
}

test.concurrent("a Go client made by oapi-codegen keeps every digit", async () => {
  const run = (await withGo())({ cwd: GO_MODULE });
  const program = join(BUILT, "go-generated");

  await mkdir(join(GO_MODULE, "dist", "api"), { recursive: true });
  await run`go tool oapi-codegen -generate types,client -package api -o dist/api/api.go ${DOCUMENT}`;
  await run`go build -o ${program} ./generated`;

  await expectScoresUnchanged((args) => run(program, args));
});

test.concurrent("a Python client made by openapi-python-client keeps every digit", async () => {
  const run = (await withPython())({ env: { PYTHONPATH: BUILT } });
  const client = join(BUILT, "laurel_client");

  await rm(client, { recursive: true, force: true });
  await run("openapi-python-client", [
    ...["generate", "--path", DOCUMENT, "--meta", "none", "--output-path", client],
    // It only warns of an answer that it cannot read, and returns None for it.
    ...["--config", join(PYTHON, "generator.yaml"), "--fail-on-warning"],
  ]);

  const program = join(PYTHON, "round_trip.py");
  await expectScoresUnchanged((args) => run("python", [program, ...args]));
});
