import {
  Problem,
  roleAllows,
  type Access,
  type Actor,
  type BoardLimit,
  type Role,
} from "../contracts/index.ts";

export interface KeyHolder {
  kind: "key";
  role: Role;
  actor: Actor;
  boards: BoardLimit;
  expiresAt: number | null;
  /** Set on the caller itself, so that an answer which is still being sent learns of it. */
  isRevoked: boolean;
}

export type Caller =
  | KeyHolder
  | { kind: "player"; userId: string; boards: BoardLimit }
  | { kind: "anonymous"; boards: null };

export const ANONYMOUS: Caller = { kind: "anonymous", boards: null };

const NEEDED: Record<Access, string> = {
  admin: "an admin key",
  moderator: "a moderator or admin key",
  ingest: "an ingest or admin key",
  read: "a key",
  player: "a key or that player's own token",
  board: "a key or a player token",
};

export function unauthorized(access: Access): Problem {
  const detail = `This needs ${NEEDED[access]}. Send it as "Authorization: Bearer <key>".`;
  return new Problem("unauthorized", detail);
}

/** Why a caller may not use a route, as far as can be told without knowing the board. */
export function refusal(caller: Caller, access: Access, pathUserId?: string): Problem | undefined {
  if (access === "board") return undefined;
  if (caller.kind === "anonymous") return unauthorized(access);

  const isAllowed =
    caller.kind === "key"
      ? roleAllows(caller.role, access)
      : access === "player" && caller.userId === pathUserId;

  return isAllowed ? undefined : new Problem("forbidden", `This needs ${NEEDED[access]}.`);
}

/** Whether the caller's key has been revoked, or has expired. */
export function hasLapsed(caller: Caller): boolean {
  if (caller.kind !== "key") return false;
  return caller.isRevoked || (caller.expiresAt !== null && caller.expiresAt <= Date.now());
}

export function maySeeAttributes(caller: Caller, userId: string): boolean {
  return caller.kind === "key" || (caller.kind === "player" && caller.userId === userId);
}

/** A shared cache may keep only what was given to a caller with no credentials. */
export function cacheControl(caller: Caller, maxAgeSeconds: number): string {
  return `${caller.kind === "anonymous" ? "public" : "private"}, max-age=${maxAgeSeconds}`;
}
