import type { Grown, Schemas, With, WithoutNull, Writable } from "./schemas.ts";

type ScheduleBy<Field extends keyof Schemas["Schedule"]> = Required<
  WithoutNull<Pick<Schemas["Schedule"], Field>>
> &
  WithoutNull<Pick<Schemas["Schedule"], "starts_at" | "ends_at">>;

export type Direction = Board["order"];
export type Schedule = ScheduleBy<"every_seconds"> | ScheduleBy<"cron">;
export type RewardTier = Schemas["RewardTier"];
export type BoardSource = Schemas["Source"];
export type League = Schemas["League"];
export type Board = With<
  Grown<
    Schemas["Board"],
    | "finish_window"
    | "score_format"
    | "segments"
    | "public_attributes"
    | "league"
    | "review"
    | "paused"
    | "protected"
  >,
  { schedule: Schedule | null }
>;
export type BoardWarning = Schemas["BoardWarning"];
export type SavedBoard = With<Schemas["SavedBoard"], Pick<Board, "schedule">>;

/** A field that is left out or null takes its default. */
export type BoardRules = With<Writable<Schemas["BoardRequest"]>, { schedule?: Schedule | null }>;

export type RoundStatus = Round["status"];
export type Round = Grown<
  Schemas["Round"],
  "archiving" | "rules" | "title" | "rewards" | "approved_revision" | "held" | "approves_at"
>;
export type RoundRules = Schemas["RoundRules"];
export type Revision = Grown<Schemas["Revision"], "causes">;
export type CorrectionSummary = Revision["corrections"][number];
