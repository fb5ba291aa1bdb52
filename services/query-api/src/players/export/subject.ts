import { formatTime } from "@laurel/shared/contracts";
import { selectRounds, type StoredRound } from "@laurel/shared/ledger";
import { unscaleScore } from "@laurel/shared/ranking";
import type { Stores } from "../../stores.ts";

/** One line of an export. docs/players.md lists the types. */
export type Line = { type: string } & Record<string, unknown>;

/** One part of an export, a few lines at a time. */
export type Section = (subject: Subject) => AsyncGenerator<Line[]>;

/** The player whose export is being written. */
export class Subject {
  /** The rounds that the sections so far have found them in. */
  readonly roundKeys = new Set<string>();

  constructor(
    readonly stores: Stores,
    readonly userId: string,
  ) {}

  /** Pairs each row with its round. A round that has been deleted since takes its rows with it. */
  async withRounds<Row extends { roundKey: string }>(rows: Row[]): Promise<[Row, StoredRound][]> {
    if (rows.length === 0) return [];

    const keys = [...new Set(rows.map(({ roundKey }) => roundKey))];
    for (const key of keys) this.roundKeys.add(key);

    const rounds = await selectRounds(this.stores.ledger, { keys });
    const byKey = new Map(rounds.map((stored) => [stored.round.key, stored]));
    return rows.flatMap((row) => {
      const stored = byKey.get(row.roundKey);
      return stored ? [[row, stored]] : [];
    });
  }
}

export function namesOf(round: { boardId: string; roundId: string }): object {
  return { board_id: round.boardId, round_id: round.roundId };
}

export interface StoredScore {
  score: number | null;
  subscore: number | null;
  finishedAt: number | null;
  attributes: string | null;
}

/** The same four fields on every line that has a score. */
export function scoreFields(stored: StoredScore, decimals: number): object {
  const { score, subscore, finishedAt, attributes } = stored;
  if (score === null) return { score, subscore: null, finished_at: null, attributes: null };

  return {
    score: unscaleScore(score, decimals),
    subscore: subscore ?? 0,
    finished_at: finishedAt === null ? null : formatTime(finishedAt),
    attributes: JSON.parse(attributes || "null"),
  };
}
