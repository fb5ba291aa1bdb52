// Finds the rounds on either side of a league's round. They do not overlap, and start in order.
import { selectRounds, type RoundQuery, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";

/** Undefined for a league's first round, and for a round of any other board. */
export function roundBefore(
  sql: Sql,
  round: RoundDefinition,
): Promise<RoundDefinition | undefined> {
  return neighbour(sql, round, { startsBefore: round.startsAt, order: "latest start" });
}

/** Undefined until it has started. */
export async function roundAfter(
  sql: Sql,
  round: RoundDefinition,
): Promise<RoundDefinition | undefined> {
  const next = await neighbour(sql, round, {
    startsAfter: round.startsAt,
    order: "earliest start",
  });
  return next?.phase === "scheduled" ? undefined : next;
}

async function neighbour(
  sql: Sql,
  { incarnation, rules }: RoundDefinition,
  side: RoundQuery,
): Promise<RoundDefinition | undefined> {
  if (!rules.league) return undefined;

  const [found] = await selectRounds(sql, { incarnation, ...side, limit: 1 });
  return found?.round.rules.league ? found.round : undefined;
}
