import { expect } from "vitest";
import { click, download, sees, seesTable, test } from "../../support/console.ts";
import { api, freshRound, outcome, scoreOf, uniqueId, waitFor } from "../../support/index.ts";
import { Receiver } from "../round-service/receiver.ts";

test("support finds a player by nickname, and exports them", async ({ visit }) => {
  const [round, user_id] = [await freshRound(), uniqueId()];
  const nickname = `<b>100%25</b> ${user_id}`;
  await api.put("/v1/profiles", { profiles: [{ user_id, nickname }] });
  await round.post([scoreOf(user_id, 424242)]);
  await round.correct({ hide: [user_id] });
  await waitFor(async () => expect((await api.get(`/v1/users/${user_id}`)).profile).not.toBeNull());

  const page = await visit("/players");
  await page.getByLabel("Nickname or player id").fill(nickname.toUpperCase());
  await click(page, "Find");
  await page.getByRole("button", { name: nickname }).click();
  await page.reload();

  await seesTable(page, "Players found", ["Player"], [[nickname]]);
  await seesTable(page, "Hidden in", ["Board", "Round"], [[round.board.id, round.id]]);
  expect((await download(page, "Export their data")).text).toContain('"score":424242');
});

test("an admin adds, edits and deletes a webhook", async ({ visit, onTestFinished }) => {
  // The id sorts first, and so is on the list's first page.
  const [round, id, receiver] = [await freshRound(), uniqueId("0"), await Receiver.create()];
  await receiver.listen();
  onTestFinished(() => receiver.close());

  const page = await visit(`/webhooks`);
  const dialog = page.getByRole("dialog");
  await click(page, "Add a webhook");
  await dialog.getByRole("textbox", { name: "Id" }).fill(id);
  await dialog.getByLabel("URL").fill(receiver.settings.url);
  await dialog.getByPlaceholder("Every board").fill(round.board.id);
  await page.getByRole("option", { name: round.board.id }).click();
  await click(dialog, "Save webhook");

  await click(page, `Edit ${id}`);
  await dialog.getByLabel("round.in_review").check();
  await dialog.getByLabel("Signing secret").fill("not a secret");
  await click(dialog, "Save webhook");
  await sees(dialog, "must be whsec_ and base64");
  await dialog.getByLabel("Signing secret").fill(receiver.secret);
  await click(dialog, "Save webhook");

  await click(page, id);
  expect(await api.get(`/v1/webhooks/${id}`)).toMatchObject({
    board_id: round.board.id,
    events: ["round.settled", "round.in_review"],
  });
  await round.settle();
  await sees(page, "Delivered");
  expect(receiver.events()).toMatchObject([{ data: round.names }]);

  await click(page, `Delete ${id}`);
  await click(dialog, "Delete webhook");
  await dialog.waitFor({ state: "detached" });
  expect(outcome(await api.request("GET", `/v1/webhooks/${id}`))).toBe("404 not_found");
});
