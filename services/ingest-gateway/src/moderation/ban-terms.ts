// What a moderator's request makes of a player's ban.
import { invalidField, type BanFields } from "@laurel/shared/contracts";
import type { BanDefinition } from "@laurel/shared/log";

export type BanTerms = Pick<
  BanDefinition,
  "state" | "reason" | "since" | "expiresAt" | "reviseFrom"
>;

/** A caller who means "now" may have a clock that is this far ahead. */
export const CLOCK_SKEW_MS = 2000;

/** A ban in force keeps its `since` and its reason unless given others: a repeat must lose neither. */
export function banTerms(earlier: BanTerms | undefined, given: BanFields, nowMs: number): BanTerms {
  const { since = null, expires_at: expiresAt = null } = given;
  if (since !== null && since > nowMs + CLOCK_SKEW_MS) {
    throw invalidField("since", "must not lie ahead");
  }
  if (expiresAt !== null && expiresAt <= nowMs) throw invalidField("expires_at", "must lie ahead");

  const inForce = earlier?.state === "banned" ? earlier : undefined;
  const reason = given.reason === undefined ? (inForce?.reason ?? null) : given.reason;
  const kept = inForce?.since ?? null;
  const moved = since === null ? [] : [since, kept];
  const reviseFrom = earliest([...moved, earlier?.reviseFrom]);
  return { state: "banned", reason, since: since ?? kept, expiresAt, reviseFrom };
}

/** It revises back the rounds that the ban reached, also after the ban has expired. */
export function liftingTerms(earlier: BanTerms | undefined): BanTerms {
  const reviseFrom = earliest([earlier?.since, earlier?.reviseFrom]);
  return { state: "lifted", reason: null, since: null, expiresAt: null, reviseFrom };
}

function earliest(times: (number | null | undefined)[]): number | null {
  const given = times.filter((time) => time != null);
  return given.length > 0 ? Math.min(...given) : null;
}
