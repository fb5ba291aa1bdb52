import { expect } from "vitest";
import { click, pathOf, sees, seesStandings, seesTable, test } from "../../support/console.ts";
import { api, scoreOf, TestBoard, uniqueId } from "../../support/index.ts";

test("the form makes a league, whose round shows its divisions and a cohort's zones", async ({
  visit,
}) => {
  const board = new TestBoard(api, uniqueId());
  const page = await visit("/new-board");

  await page.getByLabel("Board id").fill(board.id);
  await page.getByLabel("Rounds start").selectOption("none");
  await page.getByLabel("This board is a league").check();
  await page.getByLabel("Players in a cohort").fill("4");
  await click(page, "Add a tier");
  await page.getByLabel("Tier 1 name").fill("cup");
  await page.getByLabel("Tier 1 limit").fill("1");
  await page.getByLabel("Tier 1 division").selectOption("silver");
  await click(page, "Create board");
  await sees(page, "more than the cohort_size of 4");
  await page.getByLabel("Promoted").fill("1");
  await page.getByLabel("Relegated").fill("2");
  await click(page, "Create board");
  await sees(page, "No rounds yet");

  expect(await api.get(board.path)).toMatchObject({
    league: { divisions: ["bronze", "silver", "gold"], cohort_size: 4, promote: 1, relegate: 2 },
    rewards: [{ tier: "cup", top: 1, division: "silver" }],
    shards: 1,
  });

  const round = await board.openRound();
  const silver = ["ana", "bo", "cy", "di"];
  const players = silver.map((user_id) => ({ user_id, division: "silver" }));
  await api.put(`/v1/moderation/divisions/${board.id}`, { players });
  await round.post(["ed", ...silver].map((userId, index) => scoreOf(userId, 9 - index)));

  const shown = await visit(`${pathOf(round)}?player=bo`);
  await seesStandings(shown, ["1 ana 8", "2 bo 7", "3 cy 6", "4 di 5"], "Cohort");
  await sees(shown, "silver-1: 4 players, 1 up and 2 down as things stand.");
  const zoneOf = (name) => shown.getByRole("row").filter({ has: shown.getByLabel(name) });
  expect(await zoneOf("Promotion zone").allInnerTexts()).toEqual([expect.stringContaining("ana")]);
  expect(await zoneOf("Relegation zone").count()).toBe(2);
  await seesTable(
    shown,
    "Divisions",
    ["Division", "Players"],
    [
      ["gold", "0"],
      ["silver", "4"],
      ["bronze", "1"],
    ],
  );
});
