import { click, pathOf, sees, seesStandings, seesTable, test } from "../../support/console.ts";
import { freshRound, moment, scoreOf } from "../../support/index.ts";

/** As a field of the type datetime-local holds it, which leaves out seconds of zero. */
const typed = (seconds: number) => moment(seconds).slice(0, 16);

test("a correction is previewed, and a void is counted before it is made", async ({ visit }) => {
  const round = await freshRound({ rewards: [{ tier: "gold", top: 1 }] });
  const bugged = { finished_at: moment(300), attributes: { build: "1.4.2" } };
  await round.post([scoreOf("ana", 50), scoreOf("ana", 120, bugged), scoreOf("bo", 60)]);
  const page = await visit(`${pathOf(round)}?player=ana`);

  await click(page, "Correct");
  await page.getByLabel("Change").selectOption("hide");
  await page.getByLabel("Reason").fill("looks doubled");
  await click(page, "Review");
  await seesTable(
    page,
    "Preview",
    ["Player", "After"],
    [
      ["ana", "No place"],
      ["bo", "#1 · 60 · gold"],
    ],
  );
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Voids" }).click();
  await click(page, "Void scores");
  await page.getByLabel("From").fill(typed(120));
  await page.getByLabel("Until").fill(typed(600));
  await page.getByLabel("Only with these attributes").fill("build = 1.4.2");
  await page.getByLabel("Reason").fill("doubled");
  await click(page, "Count them");
  await sees(page, "This would void 1 score of 1 player in 1 round.");
  await click(page, "Void these scores");
  await seesTable(
    page,
    "Voids",
    ["Reason", "Took"],
    [["doubled", "1 score of 1 player in 1 round"]],
  );

  await page.getByRole("link", { name: "Leaderboard" }).click();
  await seesStandings(page, ["1 bo 60", "2 ana 50"]);
});
