import type { Grown, Schemas } from "./schemas.ts";

export type Webhook = Grown<Schemas["Webhook"], "events">;
export type Delivery = Grown<Schemas["Delivery"], "event">;
export type Ban = Grown<Schemas["Ban"], "since" | "expires_at">;
export type Erasure = Schemas["Erasure"];
export type Health = Grown<Schemas["Health"], "rounds_stuck">;
export type StoreState = Health["stores"]["kafka"];
