import type { Grown, Schemas, With } from "./schemas.ts";

export type Webhook = Grown<Schemas["Webhook"], "events">;
export type Delivery = Grown<Schemas["Delivery"], "event">;
export type Ban = Grown<Schemas["Ban"], "since" | "expires_at">;
export type Erasure = Schemas["Erasure"];
export type Lag = Schemas["Lag"];
export type Health = With<
  Grown<
    Schemas["Health"],
    "rounds_stuck" | "lag_seconds" | "webhook_wait_seconds" | "sync_lag_seconds" | "sync_backlog"
  >,
  { rounds_waiting: Grown<Schemas["Health"]["rounds_waiting"][number], "waited_seconds">[] }
>;
export type StoreState = Health["stores"]["kafka"];
