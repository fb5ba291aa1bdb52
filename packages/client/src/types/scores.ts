import type { Schemas, With, WithoutNull } from "./schemas.ts";

/** RFC 3339 text, or a Date. */
export type Time = string | Date;
export type UserId = Schemas["Score"]["user_id"];
export type Attributes = Schemas["Attributes"];
export type Profile = Schemas["Profile"];
export type Score = With<WithoutNull<Schemas["Score"]>, { finished_at?: Time }>;

export interface Posted {
  accepted: number;
  /** One for each request that was needed. Pass them as `after` to read your write. */
  receipts: string[];
}

/** A score with its board. On a board with a schedule, `finished_at` can stand for `round_id`. */
export type Result = With<WithoutNull<Schemas["Result"]>, { finished_at?: Time }>;
export type ResultsAccepted = Schemas["ResultsAccepted"];

export type Correction = With<
  WithoutNull<Schemas["CorrectionRequest"]>,
  {
    /** Your ticket's id. A correction sent again with the same one does nothing. */
    id?: string;
    scores?: Score[];
  }
>;
