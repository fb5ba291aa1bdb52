import { describe, expect } from "vitest";
import {
  click,
  download,
  pathOf,
  sees,
  seesStandings,
  seesTable,
  test,
} from "../../support/console.ts";
import {
  api,
  freshBoard,
  freshRound,
  outcome,
  scoreOf,
  TestBoard,
  uniqueId,
  waitFor,
} from "../../support/index.ts";

describe.concurrent("the board form", () => {
  test("creates a dense board of sums, opens a round on it, edits it and deletes it", async ({
    visit,
  }) => {
    const board = new TestBoard(api, uniqueId());
    const page = await visit("/new-board");

    await page.getByLabel("Board id").fill(board.id);
    await page.getByLabel("Ties").selectOption("dense");
    await page.getByLabel("score that counts").selectOption("sum");
    await page.getByLabel("Rounds start").selectOption("none");
    await click(page, "Add a tier");
    await page.getByLabel("Tier 1 name").fill("gold");
    await page.getByLabel("Tier 1 limit").fill("2");
    await page.getByLabel("Tier 1 prize").fill("hat");
    await click(page, "Create board");
    await sees(page, "Write JSON");
    await page.getByLabel("Tier 1 prize").fill('"hat"');
    await click(page, "Create board");

    await click(page, "Open a round");
    await page.getByLabel("Round id").fill("week-1");
    await click(page, "Open round");
    await sees(page, "No scores");

    const amounts = [
      ["ana", 5],
      ["ana", 4],
      ["bo", 7],
      ["cy", 7],
      ["di", 1],
    ] as const;
    await board
      .round("week-1")
      .post(amounts.map(([id, n], i) => scoreOf(id, n, { event_id: `e${i}` })));
    await seesStandings(page, ["1 ana 9", "2 bo 7", "2 cy 7", "3 di 1"]);

    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByLabel("Title").fill("Coins");
    await api.patch(board.path, { grace_seconds: 5 });
    await click(page, "Save changes");
    await page.getByRole("heading", { name: "Coins" }).waitFor();
    expect(await api.get(board.path)).toMatchObject({
      ...{ title: "Coins", ties: "dense", shards: 1, keep: "sum", schedule: null },
      rewards: [{ tier: "gold", top: 2, prize: "hat" }],
      grace_seconds: 5,
    });

    await click(page, "Delete board");
    expect(await page.getByRole("button", { name: "Delete for good" }).isDisabled()).toBe(true);
    await page.getByLabel("Type the board's id").fill(board.id);
    await click(page, "Delete for good");
    await page.getByRole("heading", { name: "Boards", exact: true }).waitFor();
    expect(outcome(await api.request("GET", board.path))).toBe("404 board_not_found");
  });

  test("shows a refusal at its field, spares an existing board, and makes a season", async ({
    visit,
  }) => {
    const source = await freshBoard({ title: "Taken" });
    const seasonId = uniqueId();
    const page = await visit("/new-board");

    await page.getByLabel("Board id").fill(source.id);
    await click(page, "Create board");
    await sees(page, "Choose an id that is not in use");
    expect(await api.get(source.path)).toMatchObject({ title: "Taken", schedule: null });

    await page.getByLabel("Board id").fill(seasonId);
    await page.getByLabel("Round length").fill("77");
    await click(page, "Create board");
    await sees(page.getByRole("region", { name: "Schedule" }), "must divide a day");

    await page.getByLabel("Round length").fill("86400");
    await page.getByLabel("Scores come from", { exact: true }).selectOption(source.id);
    await page.getByLabel("Combine rounds by").selectOption("points");
    await page.getByRole("textbox", { name: "Points" }).fill("3, 2 1.5");
    await page.getByLabel("Decimals").fill("1");
    await click(page, "Create board");
    await sees(page, `Points from ${source.id}`);
    expect((await api.get(`/v1/boards/${seasonId}`)).source.points).toEqual([3, 2, 1.5]);

    await page.getByRole("link", { name: "Rounds", exact: true }).click();
    await page.getByRole("link", { name: /Taken/ }).click();
    await sees(page, "No rounds yet");
  });

  test("warns of a season that absence would win, until it is mended", async ({ visit }) => {
    const race = await freshBoard({ order: "asc" });
    const page = await visit("/new-board");

    await page.getByLabel("Board id").fill(uniqueId());
    await page.getByLabel("Scores come from", { exact: true }).selectOption(race.id);
    await click(page, "Create board");
    await sees(page, "gains by playing less");

    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByLabel("Results needed").fill("2");
    await sees(page, "gains by playing less");
    await click(page, "Save changes");
    await sees(page, "At least 2 results");
    await page.getByText("gains by playing less").waitFor({ state: "detached" });
  });
});

describe.concurrent("the leaderboard", () => {
  test("counts down, moves rows as ranks change, and goes on into the next round", async ({
    visit,
  }) => {
    const board = await freshBoard({ decimals: 2, order: "asc", score_format: "duration" });
    const round = await board.openRound("heat-1", { ends_at: new Date(Date.now() + 600_000) });
    await round.post([scoreOf("ana", 61.5), scoreOf("bo", 62.25)]);

    const page = await visit(`/boards/${board.id}`, { reducedMotion: "no-preference" });
    await seesStandings(page, ["1 ana 1:01.50", "2 bo 1:02.25"]);
    const left = await page.getByRole("timer").innerText();
    expect(left).toMatch(/^(10:00|[89]:\d\d)$/);
    await waitFor(async () => expect(await page.getByRole("timer").innerText()).not.toBe(left));

    const slidRows = await page.evaluateHandle(() => {
      const texts: string[] = [];
      new MutationObserver(() => {
        for (const effect of document.getAnimations().map((one) => one.effect as KeyframeEffect)) {
          if (effect.getKeyframes()[0].transform) texts.push(effect.target!.textContent!);
        }
      }).observe(document.querySelector("tbody")!, { childList: true });
      return texts;
    });
    await round.post([scoreOf("bo", 59)]);
    await seesStandings(page, ["1 bo 59.00", "2 ana 1:01.50"]);
    expect(await slidRows.jsonValue()).toEqual(
      expect.arrayContaining([expect.stringContaining("bo")]),
    );

    await (await board.openRound("heat-2")).post([scoreOf("cy", 70)]);
    await seesStandings(page, ["1 cy 1:10.00"]);
  });

  test("finds a player with their neighbours and past rounds, and pages", async ({ visit }) => {
    const past = await freshRound();
    await past.post([scoreOf("p30", 7), scoreOf("other", 8)]);
    await past.settle();
    const round = await past.board.openRound("round-2");
    await round.post(Array.from({ length: 40 }, (_, i) => scoreOf(`p${i + 1}`, 99 - i)));
    const rowsFrom = (first: number, length: number) =>
      Array.from({ length }, (_, i) => `${first + i} p${first + i} ${100 - first - i}`);

    const page = await visit(pathOf(round));
    await page.getByLabel("Player id").fill("nobody");
    await click(page, "Find");
    await sees(page, "has no rank in this round");

    await page.getByLabel("Player id").fill("p30");
    await click(page, "Find");
    await sees(page, "30 of 40 (top 75%)");
    await seesStandings(page, rowsFrom(28, 5), "Neighbours");
    await seesTable(page, "Past rounds", ["Round", "Rank", "Score"], [["round-1", "2", "7"]]);

    await click(page, "Next");
    await seesStandings(page, rowsFrom(26, 15));
    const file = await download(page, "Download the standings as CSV");
    expect(file.text).toBe(await round.read("/export"));

    await page.getByRole("link", { name: "round-1" }).click();
    await seesStandings(page, ["1 other 8", "2 p30 7"]);
    await sees(page, "2 of 2");
  });
});

test.concurrent(
  "a board is given a segment, and its standings are read by it",
  async ({ visit }) => {
    const board = await freshBoard();
    const page = await visit(`/boards/${board.id}/settings`);
    await page
      .getByRole("textbox", { name: "Segments" })
      .or(page.getByRole("combobox", { name: "Segments" }))
      .fill("country");
    await click(page, "Add a tier");
    await page.getByLabel("Tier 1 name").fill("national");
    await page.getByLabel("Tier 1 limit").fill("1");
    await page.getByLabel("Tier 1 segment").selectOption("country");
    await click(page, "Save changes");
    await sees(page, "Saved");
    expect(await api.get(board.path)).toMatchObject({
      segments: ["country"],
      rewards: [{ tier: "national", top: 1, segment: "country" }],
    });

    const round = await board.openRound();
    const from = (country) => ({ attributes: { country } });
    await round.post([
      scoreOf("ana", 3, from("NO")),
      scoreOf("bo", 2, from("BR")),
      scoreOf("cy", 1, from("BR")),
    ]);
    await page.getByRole("link", { name: "Leaderboard" }).click();
    await page.getByPlaceholder("Everyone").click();
    await page.getByRole("option", { name: "country:BR" }).click();
    await page.reload();
    await seesStandings(page, ["1 bo 2", "2 cy 1"]);
    await click(page, "Show everyone");
    await seesStandings(page, ["1 ana 3", "2 bo 2", "3 cy 1"]);
  },
);
