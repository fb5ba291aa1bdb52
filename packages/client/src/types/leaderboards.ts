import type { Having, Schemas } from "./schemas.ts";

export interface List<Item> {
  items: Item[];
  next_cursor: string | null;
}

/** The document calls every field of an entry optional, because `fields` can trim it. */
type UnlessTrimmed = "rank" | "user_id" | "score" | "finished_at" | "profile";

export type Entry = Having<Schemas["Entry"], UnlessTrimmed>;
export type PlayerEntry = Having<Schemas["PlayerEntry"], UnlessTrimmed | "top_percent">;

export type PageHeader = Omit<Schemas["Page"], keyof List<unknown>>;

export interface Page<Item = Entry> extends PageHeader, List<Item> {}

export interface PlayerPage extends Omit<Schemas["PlayerRank"], "entry"> {
  entry: PlayerEntry | null;
}

/** `rank` and `tier` are null for a player who lost their tier in a later revision. */
export type Reward = Schemas["Reward"];
export type RewardList = Schemas["RewardList"];
export type Member = Schemas["Member"];
export type MemberList = Schemas["MemberList"];
export type HistoryItem = Schemas["HistoryItem"];
export type SegmentSize = Schemas["SegmentSize"];
export type SegmentList = Schemas["SegmentList"];
export type SegmentRank = Schemas["SegmentRank"];

export type CohortPage<Item = Entry> = Page<Item> &
  Pick<Schemas["CohortPage"], "division" | "cohort_id">;
export type DivisionList = Schemas["DivisionList"];
