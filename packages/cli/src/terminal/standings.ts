import type { Entry, Page, PageHeader } from "@laurel/client";
import { shortTime } from "./listing.ts";
import type { DurationWriter } from "./scores.ts";
import { formatTable, type Cell } from "./table.ts";
import { counted, decimalsIn } from "./text.ts";

export function describePage(page: PageHeader): string {
  const state = page.status === "settled" ? `settled, revision ${page.revision}` : page.status;
  const parts = [`${page.board_id} / ${page.round_id}`, state, counted(page.total, "player")];
  if (page.stale) parts.push(`stale: as of ${shortTime(page.as_of)} UTC`);
  return parts.join(" · ");
}

/** A column that no entry has a value for is left out. */
export function formatEntries(
  entries: Entry[],
  { times = true, duration }: { times?: boolean; duration?: DurationWriter } = {},
): string {
  if (entries.length === 0) return "No scores yet.";

  const decimals = Math.max(...entries.map(({ score }) => decimalsIn(score)));
  const columns: [string, (entry: Entry) => Cell][] = [
    ["Rank", (entry) => entry.rank],
    ["Player", (entry) => entry.user_id],
    ["Nickname", (entry) => entry.profile?.nickname],
    ["Score", (entry) => duration?.(entry.score) ?? entry.score.toFixed(decimals)],
    ["Subscore", (entry) => entry.subscore],
    ["Tier", (entry) => entry.tier],
    ["Finished (UTC)", (entry) => (times ? shortTime(entry.finished_at) : null)],
  ];
  const used = columns.filter(([, cell]) => entries.some((entry) => cell(entry) != null));

  return formatTable(
    used.map(([name]) => name),
    entries.map((entry) => used.map(([, cell]) => cell(entry))),
  );
}

export function formatPage(page: Page, duration?: DurationWriter): string {
  return `${describePage(page)}\n\n${formatEntries(page.items, { duration })}`;
}
