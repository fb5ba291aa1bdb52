import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Request } from "playwright-core";
import { describe, expect } from "vitest";
import { provideChromium } from "../../support/chromium.ts";
import { click, pathOf, readTable, sees, test } from "../../support/console.ts";
import { api, freshRound, outcome, scoreOf, system, waitFor } from "../../support/index.ts";
import { startOwnService } from "../../support/own-service.ts";

const SCRIPTED_IMAGE = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" onload="alert(1)">
  <script>fetch("/script-ran")</script><rect width="8" height="8"/></svg>`;

const HOSTILE_NAMES = [
  `<img src=x onerror="alert(1)">`,
  "</td></table><script>alert(1)</script>",
  "<style>body { display: none }</style>",
  "\u202Eevil",
  "W".repeat(128),
  `Z${"\u0351".repeat(100)}`,
];

async function readLogs() {
  const folder = join(system.dataDir!, "logs");
  const logs = await Promise.all(
    (await readdir(folder)).map((name) => readFile(join(folder, name))),
  );
  return logs.join("\n");
}

describe.concurrent("signing in", () => {
  test("a link's key leaves the address, and travels only as a bearer token", async ({ visit }) => {
    const requests: Request[] = [];
    const page = await visit("", {
      prepare: (page) => page.on("request", (r) => requests.push(r)),
    });

    expect(page.url()).toBe(`${system.url}/console`);
    await sees(page, "Signed in as an admin");
    await page.reload();
    await sees(page, "Signed in as an admin");

    const { entries } = await (
      await page.context().newCDPSession(page)
    ).send("Page.getNavigationHistory");
    expect(entries.map(({ url }) => url).join()).not.toContain(system.adminKey);

    expect(requests.some((request) => request.headers().authorization)).toBe(true);
    for (const request of requests) {
      const { authorization, ...headers } = request.headers();
      const sent = JSON.stringify([request.url().split("#")[0], headers, request.postData()]);
      expect(sent).not.toContain(system.adminKey);
    }

    const logs = await readLogs();
    expect(logs).toContain("listening");
    expect(logs).not.toContain(system.adminKey);
  });

  test("a wrong key is refused, a read key only reads, and signing out forgets it", async ({
    visit,
  }) => {
    const round = await freshRound();
    const page = await visit(`/boards/${round.board.id}/settings`, { key: "not-the-key" });
    await sees(page, "Laurel does not accept this key");

    await page.getByLabel("API key").fill(` ${system.readKey} `);
    await page.keyboard.press("Enter");
    await sees(page, "Signed in to read only");
    expect(await page.getByLabel("Title").isDisabled()).toBe(true);
    expect(await page.getByRole("link", { name: /Health|Erasure|Bans/ }).count()).toBe(0);

    await click(page, "Sign out");
    await page.getByLabel("API key").waitFor();
    expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toContain(
      system.readKey,
    );

    await page.goto(`${page.url()}#key=${encodeURIComponent(system.adminKey)}`);
    await sees(page, "Signed in as an admin");
    expect(page.url()).not.toContain("#");
  });
});

describe.concurrent("untrusted content", () => {
  test("hostile nicknames stay text, and avatars stay images with no referrer", async ({
    visit,
    serve,
  }) => {
    const images = await serve((_request, response) => {
      response.writeHead(200, { "content-type": "image/svg+xml" }).end(SCRIPTED_IMAGE);
    });
    const avatars = [
      `${images.url}/scripted.svg`,
      `${images.url}/quoted" onload="alert(1)`,
      "javascript:alert(1)",
      `data:image/svg+xml,${encodeURIComponent(SCRIPTED_IMAGE)}`,
      "/v1/boards",
      "",
    ];

    const round = await freshRound({ title: "<h1>Title</h1>" });
    const ids = HOSTILE_NAMES.map((_, index) => `<b>${index}%41&#/?${round.board.id}`);
    const profiles = ids.map((user_id, i) => ({
      user_id,
      nickname: HOSTILE_NAMES[i],
      avatar: avatars[i],
    }));
    await api.put("/v1/profiles", { profiles });
    await round.post(ids.map((id, i) => scoreOf(id, 9 - i, { attributes: { "<i>": "<u>x</u>" } })));

    const page = await visit(pathOf(round), { viewport: { width: 390, height: 1200 } });
    await waitFor(async () => {
      expect((await readTable(page, "Standings", ["Player"])).flat()).toEqual(HOSTILE_NAMES);
      expect(images.requests.length).toBeGreaterThanOrEqual(2);
    });

    const table = page.getByRole("table", { name: "Standings" });
    const sources = await table
      .locator("img")
      .evaluateAll((all) => all.map((img) => img.getAttribute("src")));
    expect(sources).toEqual(avatars.slice(0, 2).map((avatar) => new URL(avatar).href));
    expect(await table.locator("script, style, b").count()).toBe(0);
    expect(await page.getByRole("heading", { level: 1 }).allInnerTexts()).toEqual([
      "<h1>Title</h1>",
    ]);

    const panel = (await page.getByRole("region", { name: "Standings" }).boundingBox())!;
    expect((await table.boundingBox())!.width).toBeLessThanOrEqual(panel.width);

    await table.getByRole("button").first().click();
    await sees(page, "<u>x</u>");
    expect(await page.getByLabel("Player id").inputValue()).toBe(ids[0]);

    for (const { url, headers } of images.requests) {
      expect(url).not.toBe("/script-ran");
      expect([headers.referer, headers.authorization]).toEqual([undefined, undefined]);
    }
  });

  test("the policy stops markup that did get into the page", async ({ visit, serve, faults }) => {
    const elsewhere = await serve((_request, response) => response.end());
    const page = await visit("", { key: null });
    await page.getByLabel("API key").waitFor();

    const markup = `<script>alert(1)</script><style>body { display: none }</style>`;
    await page.evaluate(`
      document.body.append(document.createRange().createContextualFragment(${JSON.stringify(markup)}));
      setTimeout("alert(1)");
      fetch("${elsewhere.url}").catch(() => {});
    `);

    const rules = ["connect-src", "script-src", "script-src-elem", "style-src-elem"];
    await waitFor(() => expect(faults.toSorted()).toEqual(rules.map((rule) => `policy: ${rule}`)));
    expect(elsewhere.requests).toEqual([]);
    faults.length = 0;
  });

  test("the query API alone serves it, and can hold avatars to listed origins", async ({
    visit,
    serve,
    faults,
    onTestFinished,
  }) => {
    const [listed, other] = await Promise.all([1, 2].map(() => serve((_, reply) => reply.end())));
    const own = await startOwnService("query-api", { LAUREL_CONSOLE_AVATAR_ORIGINS: listed.url });
    onTestFinished(own.stop);

    const page = await visit("", { url: own.api.url, key: null });
    await page.getByLabel("API key").waitFor();
    await page.evaluate(
      (urls) => urls.forEach((url) => (new Image().src = url)),
      [other.url, listed.url],
    );

    await waitFor(() => expect([listed.requests.length, faults]).toEqual([1, ["policy: img-src"]]));
    expect(other.requests).toEqual([]);
    faults.length = 0;
  });

  test("the API reference is drawn from Laurel's own files", async ({ visit }) => {
    const origins = new Set<string>();
    const page = await visit("/../docs", {
      key: null,
      prepare: (page) =>
        page.on("request", (request) => origins.add(new URL(request.url()).origin)),
    });

    await sees(page, "Post scores to a round");
    await sees(page, "Read lag, backlogs and the state of each store");
    expect([...origins]).toEqual([system.url]);
  });

  test("each page has a nonce of its own, and only built files are served", async () => {
    const get = (path: string) => api.request("GET", `/console${path}`, { key: null });
    const pages = await Promise.all([get(""), get("/boards/a/rounds/b")]);
    const policies = pages.map(({ headers }) => headers.get("content-security-policy"));

    expect(policies[0]).not.toBe(policies[1]);
    expect(policies[0]).toContain("frame-ancestors 'none'");
    expect(policies[0]).not.toContain("unsafe-");
    expect(pages[0].headers.get("cache-control")).toBe("no-store");

    for (const name of ["missing.js", "..%2Flaurel.js", ".inputs-hash"]) {
      expect(outcome(await get(`/assets/${name}`))).toBe("404 not_found");
    }
  });
});

test("if the chosen browser is missing, the tests say how to get one", async () => {
  await expect(provideChromium({ LAUREL_TEST_CHROMIUM: "/nowhere" })).rejects.toThrow(
    /apt-get install chromium.*LAUREL_TEST_CHROMIUM/,
  );
});
