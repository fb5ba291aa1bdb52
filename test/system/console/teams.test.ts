import { expect } from "vitest";
import { click, pathOf, seesTable, test } from "../../support/console.ts";
import { api, freshBoard, laurel, scoreOf, TestBoard, uniqueId } from "../../support/index.ts";

test("the form makes a live board of teams, whose members the console and `top` list", async ({
  visit,
}) => {
  const [source, clans] = [await freshBoard(), new TestBoard(api, uniqueId())];
  const page = await visit("/new-board");

  await page.getByLabel("Board id").fill(clans.id);
  await page.getByLabel("Scores come from").selectOption(source.id);
  await page.getByLabel("Team attribute").fill("clan");
  await page.getByLabel("Members that count").fill("2");
  await page.getByLabel("Rounds count").selectOption("live");
  await page.getByLabel("Rounds start").selectOption("none");
  await click(page, "Create board");
  await page.getByRole("button", { name: "Open a round" }).waitFor();

  const season = await clans.openRound();
  const round = await source.openRound("r1", { ends_at: "2100-01-01T00:00:00Z" });
  const scores = Object.entries({ ana: 9, bo: 5, cy: 4 });
  await round.post(
    scores.map(([id, score]) => scoreOf(id, score, { attributes: { clan: "red" } })),
  );

  const table = await visit(pathOf(season));
  await seesTable(table, "Standings", ["Team", "Score"], [["clan:red", "14"]]);
  await table.getByRole("table", { name: "Standings" }).getByRole("button").click();
  const members = ["ana 9", "bo 5", "cy 4"].map((row) => row.split(" "));
  await seesTable(table, "Members", ["Member", "Score"], members);
  expect(await table.getByText("Not counted").count()).toBe(1);

  const { stdout } = await laurel(["top", clans.id, "--members", "clan:red"]);
  expect(stdout).toMatch(/^bo +5 +yes\ncy +4 +no$/m);

  const input = "user_id,score,guild\ndi,1,red\n";
  const dryRun = await laurel(["import", "-", "--board", source.id, "--round", "r1", "--dry-run"], {
    input,
  });
  expect(dryRun.stdout).toContain(`"clan", which board ${clans.id} ranks teams by.`);
});
