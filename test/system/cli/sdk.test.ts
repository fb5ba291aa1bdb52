import { copyFile, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Laurel } from "@laurel/client";
import { execa } from "execa";
import { expect, test } from "vitest";
import { freshRound, system, uniqueId, waitFor } from "../../support/index.ts";

const ROOT = join(import.meta.dirname, "../../..");
const sdk = new Laurel({ url: system.url, key: system.adminKey });

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test.concurrent(
  "more scores than one request holds are posted, read at once and paged",
  async () => {
    const round = await freshRound();
    const scores = Array.from({ length: 5200 }, (_, index) => ({
      user_id: `p/${index}`,
      score: index,
    }));
    const board = sdk.leaderboard(round.board.id, round.id);

    const { receipts } = await sdk.scores.post(round.board.id, round.id, scores);
    const entries = await all(board.entries({ after: receipts, limit: 1000, fields: ["score"] }));

    expect(receipts).toHaveLength(2);
    expect(entries).toEqual(scores.toReversed().map(({ score }) => ({ score })));
    expect((await board.user("p/5190")).entry.rank).toBe(10);
    expect((await board.around("p/5190", { radius: 1 })).items).toMatchObject([
      { rank: 9 },
      { rank: 10 },
      { rank: 11 },
    ]);
    expect((await board.lookup(["p/0", "nobody"])).items).toMatchObject([{ rank: 5200 }]);
  },
);

test.concurrent("a queue sends single scores together, and a bad one fails alone", async () => {
  const round = await freshRound();
  const queue = sdk.scores.queue();

  const [first, bad, last] = await Promise.allSettled(
    [1, 2.5, 3].map((score) =>
      queue.push(round.board.id, round.id, { user_id: `p${score}`, score }),
    ),
  );

  expect(bad.reason).toMatchObject({ code: "invalid_request", errors: [{ path: "score" }] });
  expect(first.value.receipts).toEqual(last.value.receipts);
  const page = await sdk.leaderboard(round.board.id, round.id).top({ after: last.value.receipts });
  expect(page.total).toBe(2);
});

test.concurrent(
  "a subscriber sees the score and the settlement; history and reports follow",
  async () => {
    const round = await freshRound();
    const [boardId, userId] = [round.board.id, uniqueId()];
    const seen = [];

    for await (const event of sdk.leaderboard(boardId, round.id).subscribe()) {
      seen.push(event.type === "top" ? event.page.total : event.type);
      if (seen.length === 1)
        await sdk.scores.post(boardId, round.id, [{ user_id: userId, score: 9 }]);
      if (event.page?.total === 1) await sdk.rounds.close(boardId, round.id);
    }

    expect([...new Set(seen)]).toEqual([0, 1, "settled"]);
    expect(await all(sdk.players.history(userId))).toMatchObject([{ board_id: boardId, rank: 1 }]);
    await expect(
      sdk.scores.post(boardId, round.id, [{ user_id: 1, score: 1 }]),
    ).rejects.toMatchObject({
      code: "round_closed",
      retryable: false,
    });
    await waitFor(async () => {
      const { items } = await sdk.reports.get(boardId, "participation", { by: "round" });
      expect(items).toMatchObject([{ players: 1 }]);
    });
  },
);

test.concurrent(
  "the packed SDK, installed alone, compiles a program of 0.1.0 and runs the example game",
  async () => {
    const cwd = await mkdtemp(join(tmpdir(), "laurel-game-"));
    const inGame = execa({ cwd, env: { LAUREL_URL: system.url, LAUREL_API_KEY: system.adminKey } });
    const nodeTypes = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];

    try {
      await inGame`node ${join(ROOT, "packages/client/pack.js")} ${cwd}`;
      const [tarball] = await readdir(cwd);
      await writeFile(join(cwd, "package.json"), '{ "type": "module" }');
      await inGame`npm install --prefer-offline --no-audit --no-fund ./${tarball}`;

      await copyFile(join(ROOT, "examples/dice-game.ts"), join(cwd, "game.ts"));
      await copyFile(join(ROOT, "test/upgrades/sdk-0.1.0.ts"), join(cwd, "old.ts"));
      await inGame`${join(ROOT, "node_modules/.bin/tsc")} game.ts old.ts --strict --module nodenext --skipLibCheck ${nodeTypes}`;
      const { stdout } = await inGame`node game.js ${uniqueId()}`;

      const [first, second, third, fourth] = [...stdout.matchAll(/^\d\. (\w+)/gm)].map(
        ([, name]) => name,
      );
      const wallets = [...stdout.matchAll(/\{.*\}/g)].map(([json]) => JSON.parse(json));
      expect(wallets).toEqual([
        { [first]: 100, [second]: 40, [third]: 40 },
        { [first]: 0, [second]: 100, [third]: 40, [fourth]: 40 },
      ]);
    } finally {
      await rm(cwd, { recursive: true });
    }
  },
);
