import { isDeepStrictEqual } from "node:util";
import { asStandings, modelDigest, modelStandings } from "../../support/model.ts";
import { BOARDS } from "../clients/boards.ts";
import { isPseudonym, leaverWhoFinishedAt, type History } from "../clients/history.ts";
import type { Result } from "./player-model.ts";
import { allowedResults, type Entry, type FinalRound } from "./round-model.ts";

/** Each accepted score counts once, no refused one counts, and ranks and digests follow. */
export function* checkStandings(history: History, all: FinalRound[]): Generator<string> {
  for (const final of all) {
    const { round, entries, digest } = final;
    const board = BOARDS[round.boardId]!;
    if (!board.source?.team) yield* checkResults(final, allowedResults(history, final, all));

    if (!isDeepStrictEqual(asStandings(entries), modelStandings(entries, board))) {
      yield `${round.name}: the ranks do not follow from the scores`;
    }

    if (
      digest !== null &&
      !namings(entries).some((named) => modelDigest(named, board.decimals) === digest)
    ) {
      yield `${round.name}: the digest is not that of the standings`;
    }
  }
}

function* checkResults(
  { round, entries }: FinalRound,
  allowed: Map<string, Result[]>,
): Generator<string> {
  const shown = new Map(entries.map((entry) => [entry.user_id, entry]));

  for (const userId of new Set([...allowed.keys(), ...shown.keys()])) {
    const actual = describe(shown.get(userId));
    const expected = new Set((allowed.get(userId) ?? [undefined]).map(describe));
    if (expected.has(actual)) continue;

    yield `${round.name}: ${userId} has ${actual}, not ${[...expected].join(" or ")}`;
  }
}

function describe(result: Result): string {
  return result ? `${result.score} at ${result.finished_at}` : "no rank";
}

/** A digest holds a player's own id if it was published before they were erased. */
function namings(entries: Entry[]): Entry[][] {
  let all = [entries];

  for (const [index, entry] of entries.entries()) {
    if (!isPseudonym(entry.user_id)) continue;

    const original = { ...entry, user_id: leaverWhoFinishedAt(entry.finished_at) };
    all = all.flatMap((named) => [named, named.with(index, original)]);
  }

  return all;
}
