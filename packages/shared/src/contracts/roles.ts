// Who may do what. The services enforce these rules, and the console hides by them.
import { z } from "zod";

export const ROLES = ["admin", "moderator", "ingest", "read"] as const;
export type Role = (typeof ROLES)[number];

/**
 * Who may call a route:
 * - `admin`, `moderator`, `ingest`: a key with that role, or an admin key;
 * - `read`: any key;
 * - `player`: any key, or the token of the player named in the path;
 * - `board`: any key, any player token, and anyone at all if the board is public.
 */
export type Access = Role | "player" | "board";

export function roleAllows(role: Role, access: Access): boolean {
  if (access === "read" || access === "player" || access === "board") return true;
  return role === access || role === "admin";
}

export { isWithin, type BoardLimit } from "../display/board-limit.ts";

const MAX_BOARD_PATTERNS = 100;

export const boardLimitSchema = z
  .array(
    z
      .string()
      .regex(
        /^([A-Za-z0-9][A-Za-z0-9_.-]{0,63}\*?|\*)$/,
        'must be a board id, or the start of one with * at the end only, such as "game-a.*"',
      ),
  )
  .max(MAX_BOARD_PATTERNS);
