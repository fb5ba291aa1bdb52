import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import { beforeAll, describe, expect } from "vitest";
import { click, pathOf, sees, seesStandings, test } from "../../support/console.ts";
import { freshRound, scoreOf, system, type TestRound, waitFor } from "../../support/index.ts";

const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const MAX_TABS = 40;

let round: TestRound;

beforeAll(async () => {
  round = await freshRound({ title: "Access", rewards: [{ tier: "gold", top: 1 }] });
  await round.post([scoreOf("ana", 300), scoreOf("bo", 200)]);
});

function hasFocus(target: Locator) {
  return target.evaluate((element) => element === document.activeElement);
}

async function tabTo(page: Page, target: Locator) {
  await target.waitFor();
  for (let tabs = 0; tabs < MAX_TABS; tabs++) {
    if (await hasFocus(target)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`The Tab key does not reach ${target}`);
}

async function accessibilityFaults(page: Page) {
  await page.evaluate(`window.axe ?? (() => { ${axe.source} })(), 0`);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ runOnly: ["wcag2a", "wcag2aa"], resultTypes: ["violations"], preload: false })`,
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

describe.concurrent("access", () => {
  test("a player can be found and hidden by keyboard alone", async ({ visit }) => {
    const own = await freshRound();
    await own.post([scoreOf("ana", 300), scoreOf("bo", 200)]);
    const page = await visit("", { key: null });
    const button = (name: string | RegExp) => page.getByRole("button", { name });

    async function press(target: Locator) {
      await tabTo(page, target);
      await page.keyboard.press("Enter");
    }
    async function type(label: string, text: string) {
      await tabTo(page, page.getByLabel(label));
      await page.keyboard.insertText(text);
    }

    await type("API key", system.adminKey);
    await page.keyboard.press("Enter");
    await press(page.getByRole("link", { name: "Skip to content" }));
    await type("Filter boards", own.board.id);
    await press(page.getByRole("link", { name: own.board.id }));
    await press(button("ana"));

    await press(button(/^Correct$/));
    await waitFor(async () => expect(await hasFocus(page.getByLabel("Change"))).toBe(true));
    await page.keyboard.press("Escape");
    await waitFor(async () => expect(await hasFocus(button(/^Correct$/))).toBe(true));

    await page.keyboard.press("Enter");
    await waitFor(async () => expect(await hasFocus(page.getByLabel("Change"))).toBe(true));
    await page.keyboard.press("h");
    await type("Reason", "under review");
    await page.keyboard.press("Enter");
    await press(button("Apply correction"));
    await seesStandings(page, ["1 bo 200"]);
  });

  test("every page fits a phone, and passes the automatic WCAG checks in the dark", async ({
    visit,
  }) => {
    const page = await visit(`${pathOf(round)}?player=ana`, { ...PHONE, colorScheme: "dark" });

    async function check(text: string) {
      await sees(page, text);
      expect(await page.evaluate("document.documentElement.scrollWidth"), text).toBe(360);
      expect(await accessibilityFaults(page), text).toEqual([]);
    }
    await check("Neighbours");

    const tabs = {
      Rounds: "Status",
      Reports: "Nothing stands out",
      Bans: "Nobody is banned",
      Voids: "No scores have been voided",
      Settings: "Storage",
    };
    for (const [name, text] of Object.entries(tabs)) {
      await page.getByRole("link", { name, exact: true }).tap();
      await check(text);
    }

    const sections = {
      Keys: "Managed keys",
      "Audit log": "Who and when",
      Health: "Consumer lag",
      Erasure: "Erase a player",
      Boards: "Every leaderboard",
    };
    for (const [name, text] of Object.entries(sections)) {
      await click(page, "Menu");
      await page.getByRole("link", { name, exact: true }).tap();
      await check(text);
    }
  });

  test("it follows the device's light or dark mode, unless told otherwise", async ({ visit }) => {
    const page = await visit(`${pathOf(round)}?player=ana`, { colorScheme: "light" });
    const turns = (scheme: string) =>
      page.waitForFunction(
        (wanted) => getComputedStyle(document.documentElement).colorScheme === wanted,
        scheme,
      );

    await turns("light");
    await sees(page, "Neighbours");
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.emulateMedia({ colorScheme: "dark" });
    await turns("dark");
    await click(page, "Switch to light mode");
    await turns("light");
  });
});
