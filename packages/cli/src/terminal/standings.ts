import type { Entry, Page, PageHeader } from "@laurel/client";
import { shortTime } from "./listing.ts";
import type { DurationWriter } from "./scores.ts";
import { formatTable, type Cell } from "./table.ts";
import { counted, decimalsIn, printable } from "./text.ts";

/** How a board's entries are shown. */
export interface EntryStyle {
  duration?: DurationWriter;
  areTeams?: boolean;
  /** The segment that they are ranked within. */
  segment?: string;
}

export function describePage(page: PageHeader, { areTeams, segment }: EntryStyle = {}): string {
  const state = page.status === "settled" ? `settled, revision ${page.revision}` : page.status;
  const parts = [
    `${page.board_id} / ${page.round_id}`,
    state,
    ...(segment === undefined ? [] : [printable(segment)]),
    counted(page.total, areTeams ? "team" : "player"),
  ];
  if (page.stale) parts.push(`stale: as of ${shortTime(page.as_of)} UTC`);
  return parts.join(" · ");
}

export function formatEntries(
  entries: Entry[],
  { times = true, duration, areTeams }: EntryStyle & { times?: boolean } = {},
): string {
  if (entries.length === 0) return "No scores yet.";

  const decimals = Math.max(...entries.map(({ score }) => decimalsIn(score)));
  return formatUsedColumns(entries, [
    ["Rank", (entry) => entry.rank],
    [areTeams ? "Team" : "Player", (entry) => entry.user_id],
    ["Nickname", (entry) => entry.profile?.nickname],
    ["Score", (entry) => duration?.(entry.score) ?? entry.score.toFixed(decimals)],
    ["Subscore", (entry) => entry.subscore],
    ["Tier", (entry) => entry.tier],
    ["Finished (UTC)", (entry) => (times ? shortTime(entry.finished_at) : null)],
  ]);
}

/** A column that no entry has a value for is left out. */
export function formatUsedColumns<Item>(
  entries: Item[],
  columns: [name: string, cell: (entry: Item) => Cell][],
): string {
  const used = columns.filter(([, cell]) => entries.some((entry) => cell(entry) != null));

  return formatTable(
    used.map(([name]) => name),
    entries.map((entry) => used.map(([, cell]) => cell(entry))),
  );
}

export function formatPage(page: Page, style: EntryStyle = {}): string {
  return `${describePage(page, style)}\n\n${formatEntries(page.items, style)}`;
}
