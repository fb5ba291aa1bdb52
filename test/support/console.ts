// The console in a real browser. Every test fails if one of its pages broke the content security
// policy, threw an error or opened a script's dialog.
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { test as base, expect } from "vitest";
import { launchChromium, provideChromium } from "./chromium.ts";
import { system, type TestRound, waitFor } from "./index.ts";

// A first run may have to download it, which must not count against a test's time limit.
await provideChromium();

const DEVICE = { locale: "en-US", timezoneId: "UTC", reducedMotion: "reduce" } as const;

interface VisitOptions extends BrowserContextOptions {
  /** Another key than the admin's; null for none. */
  key?: string | null;
  /** Another Laurel than the shared one. */
  url?: string;
  /** Runs before the first request. */
  prepare?: (page: Page) => unknown;
}

interface Fixtures {
  browser: Browser;
  faults: string[];
  /** Opens a path under /console, by a sign-in link, in a browser profile of its own. */
  visit: (path: string, options?: VisitOptions) => Promise<Page>;
  /** Starts a server on loopback that lasts as long as the test. */
  serve: (answer: RequestListener) => Promise<{ url: string; requests: IncomingMessage[] }>;
}

async function recordFaults(page: Page, faults: string[]) {
  page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });

  await page.exposeFunction("reportViolation", (rule: string) => faults.push(`policy: ${rule}`));
  await page.addInitScript(
    `addEventListener("securitypolicyviolation", (e) => reportViolation(e.effectiveDirective))`,
  );
}

export const test = base.extend<Fixtures>({
  browser: [
    // eslint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from the pattern
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],

  faults: async ({ task }, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults, `faults in the pages of "${task.name}"`).toEqual([]);
  },

  visit: async ({ browser, faults }, use) => {
    const pages: Page[] = [];

    await use(
      async (path, { key = system.adminKey, url = system.url, prepare, ...options } = {}) => {
        const page = await browser.newPage({ ...DEVICE, ...options });
        pages.push(page);
        page.setDefaultTimeout(45_000);
        await recordFaults(page, faults);
        await prepare?.(page);

        const signIn = key === null ? "" : `#key=${encodeURIComponent(key)}`;
        await page.goto(`${url}/console${path}${signIn}`);
        return page;
      },
    );
    await Promise.all(pages.map((page) => page.close()));
  },

  serve: async ({ onTestFinished }, use) => {
    await use(async (answer) => {
      const requests: IncomingMessage[] = [];
      const server = createServer(answer).on("request", (request) => requests.push(request));
      await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
      onTestFinished(() => server.close().closeAllConnections());

      return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
    });
  },
});

export function pathOf(round: TestRound): string {
  return `/boards/${round.board.id}/rounds/${round.id}`;
}

export function click(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true }).click();
}

export function sees(within: Page | Locator, text: string | RegExp) {
  return within.getByText(text).first().waitFor();
}

/** The first line of each cell under the given headings, row by row. */
export function readTable(page: Page, name: string, headings: string[]) {
  return page.getByRole("table", { name, exact: true }).evaluate((table, wanted) => {
    const [head, ...rows] = [...(table as HTMLTableElement).rows];
    const names = [...head.cells].map((cell) => cell.textContent);
    const textOf = (cell: HTMLElement) =>
      (cell.querySelector<HTMLElement>(".untrusted") ?? cell).innerText.split("\n")[0];

    return rows.map((row) => wanted.map((heading) => textOf(row.cells[names.indexOf(heading)])));
  }, headings);
}

export function seesTable(page: Page, name: string, headings: string[], rows: string[][]) {
  return waitFor(async () => expect(await readTable(page, name, headings)).toEqual(rows));
}

/** Waits for rows such as "1 ana 300". */
export function seesStandings(page: Page, rows: string[], name = "Standings") {
  const cells = rows.map((row) => row.split(" "));
  return seesTable(page, name, ["Rank", "Player", "Score"], cells);
}

/** Clicks a download button, and gives the file that the browser saved. */
export async function download(page: Page, button: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}
