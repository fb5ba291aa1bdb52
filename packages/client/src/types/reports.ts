import type { Grown, Schemas, With, WithoutNull } from "./schemas.ts";

export type Participation = Schemas["ParticipationItem"];
export type Bucket = Schemas["Bucket"];
export type Distribution = Schemas["Distribution"];
export type Segment = Schemas["Segment"];
export type Cohort = Schemas["Cohort"];
export type AuditItem = Schemas["AuditItem"];

/** Only a round whose scores differ has outliers, so its own figures are never null. */
export type Outlier = With<
  Grown<Schemas["Outlier"], "player_median" | "field_median">,
  WithoutNull<Pick<Schemas["Outlier"], "field_mean" | "field_z">>
>;
