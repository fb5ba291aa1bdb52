// The console says that a player was dealt with only if they were.
import { describe, expect } from "vitest";
import { click, pathOf, sees, seesStandings, seesTable, test } from "../../support/console.ts";
import { api, freshBoard, freshRound, scoreOf, uniqueId, waitFor } from "../../support/index.ts";

const bansOf = (board) => `/v1/moderation/bans/${board.id}`;
const isDisabled = (page, name) => page.getByRole("button", { name, exact: true }).isDisabled();

async function review(page, change, score = "") {
  await click(page, "Correct");
  await page.getByLabel("Change").selectOption(change);
  if (score) await page.getByLabel("New score").fill(score);
  await page.getByLabel("Reason").fill("a ticket");
  await sees(page, "an erasure does not take them");
  await click(page, "Review");
}

describe.concurrent("moderation", () => {
  test("an id with a pasted space finds its player, and an unknown one must be meant", async ({
    visit,
  }) => {
    const eve = uniqueId("eve");
    const round = await freshRound();
    await round.post([scoreOf(eve, 1)]);
    await api.put("/v1/profiles", { profiles: [{ user_id: eve, nickname: "Evelyn" }] });
    await waitFor(async () => expect((await api.get(`/v1/users/${eve}`)).profile).not.toBeNull());

    const page = await visit(`/boards/${round.board.id}/bans`);
    await click(page, "Ban a player");
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Player id").fill(uniqueId("nobody"));
    await sees(dialog, "No player with this id was found");
    expect(await isDisabled(page, "Ban player")).toBe(true);

    await dialog.getByLabel("Player id").fill(`${eve} `);
    await sees(dialog, "Evelyn");
    await page.getByLabel("Reason").fill("bot");
    await click(page, "Ban player");
    await dialog.waitFor({ state: "hidden" });
    expect(await api.list(bansOf(round.board))).toMatchObject([{ user_id: eve }]);

    await click(page, "Ban a player");
    await dialog.getByLabel("Player id").fill(eve);
    await sees(dialog, 'The reason stays "bot"');
    await click(page, "Ban player");
    await dialog.waitFor({ state: "hidden" });
    expect(await api.list(bansOf(round.board))).toMatchObject([{ reason: "bot" }]);

    await page.getByRole("link", { name: "Erasure" }).click();
    await page.getByLabel("Player id").fill(`${eve} `);
    await click(page, "Erase");
    await sees(dialog, "Evelyn");
    await page.getByLabel("Type the player's id").fill(eve);
    await click(page, "Erase for good");
    await sees(page.getByRole("status"), "Done");
    expect((await api.request("GET", `/v1/users/${eve}`)).status).toBe(404);

    const erasureId = new URL(page.url()).searchParams.get("id");
    await sees(page.getByRole("row", { name: erasureId }), "Done");
  });

  test("a correction invents no player unasked, and promises no empty revision", async ({
    visit,
  }) => {
    const round = await freshRound();
    await round.post([scoreOf("ana", 3)]);
    const page = await visit(`${pathOf(round)}?player=Annie`);
    await sees(page, "No score under this id");

    await review(page, "replace", "9");
    await sees(page, "This id has no score in the round");
    expect(await isDisabled(page, "Apply correction")).toBe(true);
    await sees(page, "This changes the live standings");
    await round.settle();
    await sees(page, "This publishes revision 2");
    await page.keyboard.press("Escape");

    await review(page, "remove");
    await sees(page, "This changes no rank, score or reward");
    await click(page, "Apply correction");
    await sees(page, "no revision was made");
    expect((await api.get(round.path)).revision).toBe(1);
  });

  test("a failure is told even after its dialog was closed", async ({ visit }) => {
    const round = await freshRound();
    const page = await visit(pathOf(round));
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/close", async (route) => released.then(() => route.continue()));

    await click(page, "Close round");
    await click(page, "Close and settle");
    await click(page, "Carry on meanwhile");
    await sees(page, "Not done yet");

    await api.delete(round.board.path);
    release();
    await sees(page, "Close and settle: failed");
    await sees(page, "This could not be loaded");
    expect(await page.getByText("Open", { exact: true }).count()).toBe(0);
  });

  test("each cause of a missing rank is named, also in a season", async ({ visit }) => {
    const round = await freshRound();
    const season = await freshBoard({ source: { board_id: round.board.id, aggregate: "sum" } });
    await round.post(["hidden", "removed", "banned"].map((id) => scoreOf(id, 1)));
    await round.correct({ hide: ["hidden"], remove: ["removed"], reason: "a ticket" });
    await api.put(`${bansOf(round.board)}/banned`, { reason: "bot" });

    const page = await visit(pathOf(round));
    for (const [userId, cause] of Object.entries({
      hidden: 'A correction hides them: "a ticket"',
      removed: "A correction removed their score",
      banned: `They are banned on ${round.board.id}, until lifted: "bot"`,
    })) {
      await page.getByLabel("Player id").fill(userId);
      await click(page, "Find");
      await sees(page, cause);
    }

    const bans = await visit(`/boards/${season.id}/bans`);
    await seesTable(bans, `Bans on ${round.board.id}`, ["Player"], [["banned"]]);
  });

  test("bans are searched, and a page that empties gives way to the one before", async ({
    visit,
  }) => {
    const board = await freshBoard();
    const ids = Array.from({ length: 21 }, (_, n) => `p${10 + n}`);
    await Promise.all(ids.map((id) => api.put(`${bansOf(board)}/${id}`)));
    await waitFor(async () => expect(await api.list(bansOf(board))).toHaveLength(21));

    const page = await visit(`/boards/${board.id}/bans`, { viewport: { width: 390, height: 800 } });
    await click(page.getByRole("region", { name: "Bans", exact: true }), "Next");
    await seesTable(page, "Bans", ["Player"], [["p30"]]);
    await page.reload();
    const lift = await page.getByRole("button", { name: "Lift the ban on p30" }).boundingBox();
    expect(lift.x + lift.width).toBeLessThan(390);

    await click(page, "Lift the ban on p30");
    await click(page, "Lift ban");
    await seesTable(
      page,
      "Bans",
      ["Player"],
      ids.slice(0, 20).map((id) => [id]),
    );

    await page.getByLabel("Start of a player id").fill("p15");
    await click(page, "Find");
    await seesTable(page, "Bans", ["Player"], [["p15"]]);
  });

  test("withdrawn rewards and failing deliveries are found, and resent once", async ({
    visit,
    serve,
    onTestFinished,
  }) => {
    const round = await freshRound({ rewards: [{ tier: "gold", top: 30 }] });
    const { url } = await serve((_request, response) => response.writeHead(500).end());
    const [hookId, secret] = [uniqueId("0"), `whsec_${"A".repeat(32)}`];
    await api.put(`/v1/webhooks/${hookId}`, { url, secret, board_id: round.board.id });
    onTestFinished(() => api.delete(`/v1/webhooks/${hookId}`));
    await round.post(Array.from({ length: 30 }, (_, n) => scoreOf(`p${n}`, n)));
    await round.settle();
    await round.correct({ remove: ["p29"] });

    const page = await visit(`${pathOf(round)}?view=Rewards`);
    await page.getByLabel("Only withdrawn").check();
    await seesTable(page, "Rewards", ["Player", "Reward"], [["p29", "Withdrawn"]]);

    await page.getByRole("link", { name: "Webhooks" }).click();
    await page
      .getByRole("row", { name: hookId })
      .getByRole("link", { name: /pending/ })
      .click();
    await seesTable(page, `Deliveries to ${hookId}`, ["Revision"], [["2"], ["1"]]);

    let retries = 0;
    page.on("request", (request) => (retries += Number(request.url().endsWith("/retry"))));
    await page.getByRole("button", { name: "Resend" }).first().click();
    await page.getByRole("button", { name: "Send now" }).dblclick();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    expect(retries).toBe(1);
  });

  test("a chosen player keeps their round in the address, and in view on a phone", async ({
    visit,
  }) => {
    const round = await freshRound({
      subscore_order: "asc",
      rewards: [{ tier: "a rather long name", top: 9 }],
    });
    await round.post(
      Array.from({ length: 30 }, (_, n) => scoreOf(`p${n}`, 1e9 + n, { subscore: 1e6 })),
    );

    const page = await visit(`/boards/${round.board.id}`, {
      viewport: { width: 1024, height: 800 },
    });
    const name = page.getByRole("table", { name: "Standings" }).getByRole("button").first();
    expect((await name.boundingBox()).width).toBeGreaterThan(100);
    await name.click();
    await page.waitForURL(/round=/);

    await round.board.openRound("later");
    await sees(page, "This is no longer the latest round");

    const { pathname, search } = new URL(page.url());
    const phone = await visit(pathname.replace("/console", "") + search, {
      viewport: { width: 390, height: 800 },
    });
    await seesStandings(
      phone,
      [
        "1 p29 1,000,000,029",
        "2 p28 1,000,000,028",
        "3 p27 1,000,000,027",
        "4 p26 1,000,000,026",
        "5 p25 1,000,000,025",
      ],
      "Neighbours",
    );
    expect((await phone.getByText("1 of 30").boundingBox()).y).toBeLessThan(800);
  });
});
