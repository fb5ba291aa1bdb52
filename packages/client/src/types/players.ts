import type { Schemas } from "./schemas.ts";

export type FoundUser = Schemas["FoundUser"];
export type User = Schemas["User"];
export type UserBan = Schemas["UserBan"];
