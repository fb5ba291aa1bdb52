// The forms for boards and rounds keep what was typed, and store only what was meant.
import { describe, expect } from "vitest";
import { click, pathOf, sees, test } from "../../support/console.ts";
import { api, freshBoard, freshRound, uniqueId } from "../../support/index.ts";

const field = (page, name) => page.getByLabel(name).first();

describe.concurrent("forms", () => {
  test("edits outlast another tab and a save, and undo nobody else's", async ({ visit }) => {
    const board = await freshBoard();
    const page = await visit(`/boards/${board.id}/settings`);
    await field(page, "Title").fill("Mine");
    await page.getByRole("link", { name: "Rounds" }).click();
    await page.getByRole("link", { name: "Settings" }).click();
    await sees(page, "Your edits are not stored yet");

    const rewards = [{ tier: "theirs", top: 1 }];
    await api.request("PATCH", board.path, { body: { rewards } });
    await page.route(`**${board.path}`, async (route) => {
      if (route.request().method() === "PATCH") await field(page, "Grace in seconds").fill("7");
      await route.continue();
    });
    await click(page, "Save changes");
    await page.getByRole("heading", { name: "Mine" }).waitFor();

    expect(await api.get(board.path)).toMatchObject({ title: "Mine", rewards });
    expect(await field(page, "Tier 1 name").inputValue()).toBe("theirs");
    expect(await field(page, "Grace in seconds").inputValue()).toBe("7");
    await sees(page, "Your edits are not stored yet");
  });

  test("a season is monthly, and unclear points, zones and limits are refused", async ({
    visit,
  }) => {
    const [source, id] = [await freshBoard(), uniqueId()];
    const page = await visit("/new-board");
    await field(page, "Board id").fill(id);
    await field(page, "Scores come from").selectOption(source.id);
    await sees(page, /At 00:00, on day 1 of the month\. It next starts a round on .* UTC/);

    await field(page, "Combine rounds by").selectOption("points");
    const points = page.getByRole("textbox", { name: "Points" });
    await points.fill("1,000, 750, 500");
    await field(page, "Time zone").fill("BST");
    await page.keyboard.press("Enter");
    await sees(page, "Write numbers as 1000");
    await sees(page, "An abbreviation can mean several zones");

    await points.fill("1000, 750, 500");
    await field(page, "Time zone").fill("New York");
    await field(page, "Grace in seconds").fill("99999999");
    await click(page, "Create board");
    await sees(page, /^must be at most 31536000$/);
    await page.locator("[data-path=grace_seconds]:focus").waitFor();

    await field(page, "Grace in seconds").fill("60");
    await click(page, "Create board");
    await sees(page, "At 00:00, on day 1 of the month (America/New_York)");
    expect((await api.get(`/v1/boards/${id}`)).source.points).toEqual([1000, 750, 500]);

    const { warnings } = await api.put(`/v1/boards/${uniqueId()}`, { timezone: "BST" });
    expect(warnings).toMatchObject([{ message: expect.stringContaining("Asia/Dhaka") }]);
  });

  test("a round's id is not opened twice, and closing early says what follows", async ({
    visit,
  }) => {
    const round = await freshRound();
    await round.settle();
    const page = await visit(`/boards/${round.board.id}/rounds?status=settled`);
    await click(page, "Open a round");
    await field(page, "Round id").fill(round.id);
    await click(page, "Open round");
    await sees(page.getByRole("dialog"), "There is already a round named");

    const yearly = await freshBoard({ schedule: { cron: "@yearly" } });
    const { round_id } = await api.get(`${yearly.path}/rounds/current`);
    await page.goto(new URL(`/console${pathOf({ board: yearly, id: round_id })}`, page.url()).href);
    await click(page, "Close round");
    await sees(page, /No round opens in its place before Jan 1, \d{4}, 12:00\sAM UTC/);
  });
});
