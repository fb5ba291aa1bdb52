import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser } from "playwright-core";
import { downloadChromium } from "./chromium-download.ts";

const PROGRAM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

const ADVICE =
  "Install it (Debian: apt-get install chromium), " +
  "or set LAUREL_TEST_CHROMIUM to the path of a Chromium or Chrome program.";

// Chromium draws its own toolbar with web pages, which cost a third of a new window's CPU time.
// This list replaces Playwright's, so it repeats the entries that matter here.
const UNWANTED_FEATURES = [
  ...["InitialWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIReloadButton"],
  ...["MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "Translate"],
  ...[
    "HttpsUpgrades",
    "PaintHolding",
    "DestroyProfileOnBrowserClose",
    "SpareRendererForSitePerProcess",
  ],
];

// The tests reach loopback only, and so does the browser itself.
const FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join()}`,
  "--disable-gpu",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** The chosen one, or one on PATH, or else one that is downloaded. */
export async function provideChromium(
  { LAUREL_TEST_CHROMIUM: chosen, PATH = "" } = process.env,
): Promise<string> {
  const folders = PATH.split(delimiter);
  const onPath = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (chosen ? [chosen] : onPath).find((path) => existsSync(path));
  if (found) return found;
  if (chosen) throw new Error(`There is no Chromium at ${chosen}. ${ADVICE}`);

  return downloadChromium().catch((cause) => {
    throw new Error(`Could not download Chromium for the console's tests. ${ADVICE}`, { cause });
  });
}

export async function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: await provideChromium(), args: FLAGS });
}
