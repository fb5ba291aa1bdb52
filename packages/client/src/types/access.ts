import type { Schemas, With } from "./schemas.ts";

export type Key = Schemas["Key"];
export type NewKey = Schemas["NewKey"];
export type OwnKey = Schemas["OwnKey"];
export type Role = Key["role"];
export type KeyPlan = With<Schemas["KeyRequest"], { expires_at?: string | Date | null }>;

export type Actor = Schemas["Actor"];
export type AuditLogEntry = Schemas["AuditEntry"];
