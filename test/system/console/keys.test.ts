import { describe, expect } from "vitest";
import { click, pathOf, sees, test } from "../../support/console.ts";
import { api, freshRound, scoreOf, uniqueId, waitFor } from "../../support/index.ts";
import { makeKey } from "../../support/keys.ts";

describe.concurrent("keys in the console", () => {
  test("a key is made, traced in the audit log and revoked", async ({ visit }) => {
    const { board } = await freshRound();
    const name = uniqueId("<b>100%25</b>");
    const page = await visit("/keys");

    await click(page, "New key");
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Role").selectOption("moderator");
    await page.getByLabel("Boards").fill("a*b");
    await click(page, "Make key");
    await sees(page, "* at the end only");
    await page.getByLabel("Boards").fill(`${board.id}, other.*`);
    await click(page, "Make key");

    const key = await page.getByText(/^laurel_key_/).innerText();
    const ban = { key, body: { reason: "plays all night" } };
    const banning = async () =>
      (await api.request("PUT", `/v1/moderation/bans/${board.id}/bo`, ban)).status;
    expect(await banning()).toBe(202);

    // Other tests make keys too, so it may not be on the first page.
    const link = page.getByRole("link", { name });
    await waitFor(async () => {
      if (!(await link.isVisible())) {
        await page.getByRole("button", { name: "Next" }).click({ timeout: 1000 });
      }
      await link.waitFor({ timeout: 1000 });
    });
    await click(page, `Revoke ${name}`);
    await click(page, "Revoke for good");
    // Waiting by a ban would add an audit entry for each one that came before the revocation.
    await waitFor(async () =>
      expect((await api.request("GET", "/v1/me", { key })).status).toBe(401),
    );
    await api.untilCopiesAgree();
    expect(await banning()).toBe(401);

    await page.getByRole("link", { name: "Audit log" }).click();
    await page.getByLabel("Key's name or id").fill(name);
    await click(page, "Filter");
    await page.reload();
    await sees(page, "reason: plays all night");
    await page.getByRole("link", { name: board.id }).click();
    await sees(page, "board.create");
  });

  test("each role is shown what it may do, and no more", async ({ visit }) => {
    const round = await freshRound();
    await round.post([scoreOf("ana", 300)]);
    const controls = ["Correct", "Bans", "Close round", "Changes", "Audit log", "Keys", "Erasure"];

    async function shownTo(role: string, fields = {}) {
      const key = await makeKey(api, role, fields);
      const page = await visit(`${pathOf(round)}?player=ana`, { key: key.secret });
      await sees(page, "Neighbours");

      const names = await page.locator("a, button").allInnerTexts();
      return controls.filter((control) => names.includes(control));
    }

    expect(await shownTo("moderator")).toEqual(controls.slice(0, 2));
    expect(await shownTo("admin", { boards: [round.board.id] })).toEqual(controls.slice(0, 5));
  });
});
