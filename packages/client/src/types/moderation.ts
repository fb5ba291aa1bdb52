import type { Schemas, With, WithoutNull } from "./schemas.ts";
import type { RewardTier } from "./boards.ts";
import type { Correction, Time } from "./scores.ts";

export type BanTerms = With<
  WithoutNull<Schemas["BanRequest"]>,
  { since?: Time; expires_at?: Time }
>;

export type VoidPlan = With<
  WithoutNull<Schemas["VoidRequest"]>,
  {
    /** Your incident's id. A void sent again with the same one does nothing. */
    id?: string;
    from: Time;
    to: Time;
  }
>;
export type Void = Schemas["Void"];
export type VoidAccepted = Schemas["VoidAccepted"];

/** A correction's lists, other tiers, or both. */
export type PreviewPlan = Pick<Correction, "scores" | "remove" | "hide" | "restore"> & {
  rewards?: RewardTier[];
};
export type Preview = Schemas["Preview"];
export type PreviewPlace = Schemas["PreviewPlace"];

export type Cause = Schemas["Cause"];
