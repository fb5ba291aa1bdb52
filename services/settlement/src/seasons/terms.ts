import type { BoardDefinition } from "@laurel/shared/log";
import {
  isPseudonym,
  teamAttributes,
  teamOf,
  type Result,
  type Rules,
} from "@laurel/shared/ranking";

export type Source = NonNullable<BoardDefinition["source"]>;

/** A player's result in a source round. */
export interface SourceResult extends Result {
  userId: string;
  attributes: string | null;
  /** Only a settled round gives it, which is why a season by points cannot be live. */
  rank?: number;
}

/** One source round's part in one total of a season. */
export interface Term extends Result {
  /** Whose total it joins. */
  userId: string;
  attributes: string | null;
  /** In a team round, the team that this total is for. */
  team?: string;
}

/** What a result is worth to a season with these rules. One with no team is no part of a team round. */
export function termOf(source: Source, rules: Rules, result: SourceResult): Term | undefined {
  const term = playerTermOf(source, rules, result);
  if (!rules.team) return term;

  // The round itself knows an erased player's team, if their results are to stay in it.
  if (isPseudonym(term.userId)) return { ...term, attributes: null };

  term.attributes = teamAttributes(rules, result.attributes);
  term.team = teamOf(rules, term.attributes) ?? undefined;
  return term.team === undefined ? undefined : term;
}

function playerTermOf({ points }: Source, rules: Rules, result: SourceResult): Term {
  const { userId, rank, score, subscore, finishedAt, attributes } = result;

  return {
    userId,
    score: points ? (points[rank! - 1] ?? 0) : score,
    subscore: rules.subscoreOrder === null ? 0 : subscore,
    finishedAt,
    attributes,
  };
}
