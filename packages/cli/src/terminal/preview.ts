import type { Preview, PreviewPlace } from "@laurel/client";
import type { DurationWriter } from "./scores.ts";
import { formatTable, type Cell } from "./table.ts";
import { counted, quotedList } from "./text.ts";

const MAX_ROWS = 40;
const HEADER = ["Player", "Rank", "Score", "Tier", "New rank", "New score", "New tier"];

export function formatPreview(
  { players, tiers_changed, unknown }: Preview,
  duration: DurationWriter,
): string {
  const cellsOf = (place: PreviewPlace | null): Cell[] =>
    place ? [place.rank, duration?.(place.score) ?? place.score, place.tier] : ["none", "", ""];
  const rows = players
    .slice(0, MAX_ROWS)
    .map(({ user_id, before, after }) => [user_id, ...cellsOf(before), ...cellsOf(after)]);

  return [
    formatTable(HEADER, rows),
    ...(players.length > MAX_ROWS ? [`Only the first ${MAX_ROWS} are shown.`] : []),
    "",
    tiers_changed === 0
      ? "No tier would change."
      : `The tier would change for ${counted(tiers_changed, "player")}.`,
    ...(unknown.length > 0
      ? [`No score in this round, so check the id: ${quotedList(unknown)}`]
      : []),
  ].join("\n");
}
