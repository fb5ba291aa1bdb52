import { randomBytes } from "node:crypto";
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
import { api, children, freshRound, scoreOf, uniqueId, waitFor } from "../../support/index.ts";

const SCORES = [
  scoreOf("ana", 300, { attributes: { city: "Lyon" } }),
  scoreOf("bo", 200, { attributes: { city: "Oslo" } }),
  scoreOf("cy", 100, { attributes: { city: "Lyon" } }),
];

describe.concurrent("live operations", () => {
  test("a confirmed correction makes a revision, moves the reward and is delivered", async ({
    visit,
    serve,
    onTestFinished,
  }) => {
    const round = await freshRound({ rewards: [{ tier: "gold", top: 1 }] });
    const { url } = await serve((_request, response) => response.end());
    const hookId = uniqueId();
    const secret = `whsec_${randomBytes(24).toString("base64")}`;
    await api.put(`/v1/webhooks/${hookId}`, { url, secret, board_id: round.board.id });
    onTestFinished(() => api.delete(`/v1/webhooks/${hookId}`));
    await round.post(SCORES);

    const page = await visit(`${pathOf(round)}?player=ana`);
    await click(page, "Close round");
    await click(page, "Close and settle");
    await sees(page, (await round.waitForRevision(1)).digest);

    await click(page, "Correct");
    await page.getByLabel("New score").fill("1,500");
    await click(page, "Review");
    await sees(page, "Write a score like 1234");
    await sees(page, "Say why");

    await page.getByLabel("New score").fill("150");
    await page.getByLabel("Reason").fill("speed hack");
    await click(page, "Review");
    await sees(page, "This publishes revision 2");
    expect((await round.entryOf("ana")).score).toBe(300);

    await click(page, "Apply correction");
    await seesStandings(page, ["1 bo 200", "2 ana 150", "3 cy 100"]);
    await sees(page, (await round.waitForRevision(2)).digest);

    const show = (view: string) => page.getByRole("radiogroup").getByText(view).click();
    await show("Revisions");
    await seesTable(
      page,
      "Revisions",
      ["Revision", "Why"],
      [
        ["2", "speed hack"],
        ["1", "First result"],
      ],
    );
    await show("Rewards");
    await seesTable(
      page,
      "Rewards",
      ["Player", "Reward"],
      [
        ["bo", "gold"],
        ["ana", "Withdrawn"],
      ],
    );
    await show("Webhooks");
    await seesTable(page, `Deliveries to ${hookId}`, ["Status"], [["Delivered"], ["Delivered"]]);

    await click(page, "Audit");
    await sees(page.getByRole("row", { name: /Score replaced/ }), "speed hack");
  });

  test("a ban is listed with its reason, and lifting it brings the score back", async ({
    visit,
  }) => {
    const round = await freshRound();
    await round.post(SCORES);

    const page = await visit(`${pathOf(round)}?player=ana`);
    await click(page, "Ban");
    await page.getByLabel("Reason").fill("bot");
    await click(page, "Ban player");
    await seesStandings(page, ["1 bo 200", "2 cy 100"]);

    await page.getByRole("link", { name: "Bans" }).click();
    await seesTable(page, "Bans", ["Player", "Reason"], [["ana", "bot"]]);
    await click(page, "Lift the ban on ana");
    await click(page, "Lift ban");
    await sees(page, "Nobody is banned");

    await page.getByRole("link", { name: "Leaderboard" }).click();
    await seesStandings(page, ["1 ana 300", "2 bo 200", "3 cy 100"]);
  });

  test("an erasure needs the id twice, and is followed until it is done", async ({ visit }) => {
    const userId = uniqueId("leaver");
    const round = await freshRound();
    await round.post([scoreOf(userId, 1)]);

    const page = await visit("/erasure");
    await page.getByLabel("Player id").fill(userId);
    await click(page, "Erase");
    expect(await page.getByRole("button", { name: "Erase for good" }).isDisabled()).toBe(true);
    await page.getByLabel("Type the player's id").fill(userId);
    await click(page, "Erase for good");

    await sees(page.getByRole("status"), "Done");
    expect(await round.entryOf(userId)).toBeNull();
  });

  test("reports are drawn, and download as the API gives them", async ({ visit }) => {
    const round = await freshRound();
    const reports = `/v1/reports/${round.board.id}`;
    await round.post(SCORES);
    await round.settle();
    await waitFor(async () => expect(await api.list(`${reports}/participation`)).toHaveLength(1));

    const page = await visit(`/boards/${round.board.id}/reports`);
    await seesTable(
      page,
      "Segments",
      ["Value", "Players", "Best"],
      [
        ["Lyon", "2", "300"],
        ["Oslo", "1", "200"],
      ],
    );
    await seesTable(page, "Cohorts", ["Players"], [["3"]]);
    await sees(page, "Nothing stands out");

    // Bars are the only green on a chart.
    for (const name of ["Players by round", "Results in each range", "Players by city"]) {
      const hasBars = () =>
        page.getByRole("img", { name }).evaluate((canvas: HTMLCanvasElement) => {
          const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
          return data.some(
            (red, at) => at % 4 === 0 && data[at + 3] === 255 && data[at + 1] > red + 80,
          );
        });
      await waitFor(async () => expect(await hasBars(), name).toBe(true));
    }

    await page.getByText("Show as a table").first().click();
    await seesTable(page, "Players by round", ["Round", "Players"], [[round.id, "3"]]);

    await page.getByLabel("Attribute").first().fill("City");
    await sees(page, 'No result in this range has "City"');
    await page.keyboard.press("Escape");
    await click(page, "city");
    await seesTable(page, "Segments", ["Value"], [["Lyon"], ["Oslo"]]);

    await page.getByRole("combobox", { name: "Range" }).selectOption("7");
    await page.reload();
    expect(await page.getByRole("combobox", { name: "Range" }).inputValue()).toBe("7");

    const file = await download(page, "Download segments as CSV");
    expect(file.name).toBe(`${round.board.id}-segments.csv`);
    expect(file.text).toContain("Lyon");
    expect(file.text).toBe(await api.get(`${reports}/segments?attribute=city&format=csv`));
  });

  test("a failed read says why, and a failed refresh marks what it keeps", async ({ visit }) => {
    const boardId = uniqueId();
    const page = await visit(`/boards/${boardId}/rounds`);
    await sees(page.getByRole("alert"), boardId);

    await api.put(`/v1/boards/${boardId}`);
    await api.put(`/v1/boards/${boardId}/rounds/final`);
    await click(page, "Try again");
    await seesTable(page, "Rounds", ["Round", "Status"], [["final", "Open"]]);

    await page.context().setOffline(true);
    await sees(page, "Not updated since");
    await seesTable(page, "Rounds", ["Round"], [["final"]]);
    await page.context().setOffline(false);
    await waitFor(async () => expect(await page.getByText("Not updated since").count()).toBe(0));
  });
});

test("health names a stuck round, with its cause", async ({ visit }) => {
  const stuck = { board_id: "cup", round_id: "final", reason: "scores_lost", detail: "Replay it." };
  const health = { ...(await api.get("/v1/health")), rounds_stuck: [stuck] };
  const page = await visit("/health");

  // The repair tests make rounds that are really stuck.
  await page.route("**/v1/health", (route) => route.fulfill({ json: health }));
  await sees(page.getByRole("alert"), "Round final of cup is stuck");
  await sees(page.getByRole("alert"), "Replay it.");
});

test("health shows the rate and a store that is down, while the standings say they are stale", async ({
  visit,
}) => {
  const round = await freshRound();
  const [health, board] = await Promise.all([visit("/health"), visit(pathOf(round))]);
  await sees(health, "Ranking store is up");

  const rate = health.getByRole("group", { name: "Scores a second" }).locator(".figure");
  await waitFor(async () => {
    await round.post(Array.from({ length: 50 }, () => scoreOf("ana", 300)));
    expect(await rate.innerText()).toMatch(/^[1-9]/);
  });
  await seesStandings(board, ["1 ana 300"]);

  await children.whilePaused("redis", async () => {
    await sees(health, "Ranking store is down");
    await sees(board, /these standings are from/i);
    await seesStandings(board, ["1 ana 300"]);
  });
  await children.ready();
  await sees(board.getByRole("region", { name: "Standings" }), /^Live$/);
});

test("with settlement frozen, nothing says live or done, and health says for how long", async ({
  visit,
}) => {
  const round = await freshRound();
  await round.post(SCORES);
  const [health, page] = await Promise.all([
    visit("/health"),
    visit(`${pathOf(round)}?player=ana`),
  ]);
  const live = page.getByRole("region", { name: "Standings" }).getByText(/^Live$/);
  await live.waitFor();

  await children.whilePaused("settlement", async () => {
    await click(page, "Correct");
    await page.getByLabel("Change").selectOption("hide");
    await page.getByLabel("Reason").fill("under review");
    await click(page, "Review");
    await click(page, "Apply correction");

    await sees(health, /Settlement is \d+ seconds behind/);
    await sees(page, /Settlement is \d+ seconds behind, so newer scores are missing/);
    expect(await live.count()).toBe(0);
    await sees(page, "Waiting for it to show");
  });
  await sees(page, "Applied.");
  await sees(health, "Settlement keeps up");
});
