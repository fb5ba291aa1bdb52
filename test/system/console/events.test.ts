import { describe, expect } from "vitest";
import { click, sees, seesTable, test } from "../../support/console.ts";
import { api, freshBoard, freshRound, outcome, scoreOf } from "../../support/index.ts";

describe.concurrent("live operations", () => {
  test("the review queue shows an outlier, corrects it, and approves", async ({ visit }) => {
    const round = await freshRound({
      review: { seconds: null },
      rewards: [{ tier: "gold", top: 2 }],
    });
    const field = Array.from({ length: 30 }, (_, n) => scoreOf(`p${n}`, n));
    await round.post([scoreOf("cheat", 900), ...field]);
    await round.settle();

    const page = await visit(`/review/${round.board.id}/${round.id}`);
    await sees(page.getByRole("region", { name: "Waiting" }), round.board.id);
    await seesTable(page, "Outliers", ["Player", "Score"], [["cheat", "900"]]);

    await click(page.getByRole("table", { name: "Outliers" }), "Correct");
    await page.getByLabel("Change").selectOption("remove");
    await page.getByLabel("Reason").fill("aim bot");
    await click(page.getByRole("dialog"), "Review");
    await click(page, "Apply correction");
    await seesTable(
      page,
      "Winners",
      ["Player", "Reward"],
      [
        ["p29", "gold"],
        ["p28", "gold"],
        ["cheat", "Withdrawn"],
      ],
    );

    await click(page, "Approve revision 2");
    await sees(page, "Revision 2 is approved");
    expect((await round.read("/rewards")).revision).toBe(2);
  });

  test("schedules, moves and cancels a round, pauses, and overwrites nobody", async ({ visit }) => {
    const board = await freshBoard();
    const round = board.round("final");
    const page = await visit(`/boards/${board.id}/rounds`, { timezoneId: "Asia/Tokyo" });

    await click(page, "Open a round");
    await page.getByLabel("Round id").fill("final");
    await page.getByLabel("Start", { exact: true }).fill("2090-01-10T18:00");
    await click(page, "Schedule round");
    await click(page, "Move");
    await page.getByLabel("End", { exact: true }).fill("2090-01-10T20:30");
    await click(page, "Move round");
    await sees(page, /8:30.* GMT\+9/);
    expect(await api.get(round.path)).toMatchObject({
      starts_at: "2090-01-10T09:00:00.000Z",
      ends_at: "2090-01-10T11:30:00.000Z",
    });

    await click(page, "Cancel round");
    await click(page, "Call it off");
    await sees(page, "No such rounds");
    expect(outcome(await api.request("GET", round.path))).toBe("404 round_not_found");

    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByLabel("Title").fill("Mine");
    await click(page, "Pause");
    await click(page, "Pause board");
    await sees(page, "This board is paused");
    await api.patch(board.path, { title: "Theirs" });
    await click(page, "Save changes");
    await sees(page, "Someone else has changed its title");

    await click(page, "Drop my edits and show theirs");
    await page.getByLabel("Pay out").selectOption("manual");
    await click(page, "Save changes");
    await sees(page, "Reviewed before paying");
    expect(await api.get(board.path)).toMatchObject({ title: "Theirs", paused: true });
  });
});
