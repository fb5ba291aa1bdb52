import type { BoardDefinition } from "@laurel/shared/log";
import type { Result, Rules, Standing } from "@laurel/shared/ranking";

export type Source = NonNullable<BoardDefinition["source"]>;

/** One source round's part in one total of a season. */
export interface Term extends Result {
  /** Whose total it joins. */
  userId: string;
  attributes: string | null;
}

/** What a standing in a source round is worth to a season with these rules. */
export function termOf({ points }: Source, rules: Rules, standing: Standing): Term {
  const { userId, rank, score, subscore, finishedAt, attributes } = standing;

  return {
    userId,
    score: points ? (points[rank - 1] ?? 0) : score,
    subscore: rules.subscoreOrder === null ? 0 : subscore,
    finishedAt,
    attributes,
  };
}
