import type { RankedEntry } from "../ranking/index.ts";

export interface EntryPage<Entry extends RankedEntry = RankedEntry> {
  total: number;
  entries: Entry[];
}
