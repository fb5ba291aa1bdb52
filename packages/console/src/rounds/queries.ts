import type { Page, Round } from "@laurel/client";
import { skipToken, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useSession } from "../session/session.ts";

export const REFRESH_MS = 2000;
export const PAGE_SIZE = 25;

/** The open round that started last or, when none is open, the newest round. */
export function useLatestRound(
  boardId: string,
  refreshMs = REFRESH_MS,
): UseQueryResult<Round | null> {
  const { laurel } = useSession();

  async function read({ signal }: { signal: AbortSignal }): Promise<Round | null> {
    const open = await laurel.rounds.list(boardId, { status: "open", limit: 1, signal });
    return (
      open.items[0] ?? (await laurel.rounds.list(boardId, { limit: 1, signal })).items[0] ?? null
    );
  }

  return useQuery({
    queryKey: ["rounds", boardId, "latest"],
    queryFn: read,
    refetchInterval: refreshMs,
  });
}

export function useRound(boardId: string, roundId: string | null): UseQueryResult<Round> {
  const { laurel } = useSession();

  return useQuery({
    queryKey: ["rounds", boardId, "one", roundId],
    queryFn: roundId ? ({ signal }) => laurel.rounds.get(boardId, roundId, { signal }) : skipToken,
    refetchInterval: REFRESH_MS,
  });
}

/** Names a read of one round's results, so that a new revision is read at once. */
export function resultsKey(round: Round, ...rest: unknown[]): unknown[] {
  return ["results", round.board_id, round.round_id, round.revision, ...rest];
}

export function useEntries(round: Round, offset: number, segment?: string): UseQueryResult<Page> {
  const { laurel } = useSession();
  const leaderboard = laurel.leaderboard(round.board_id, round.round_id);

  return useQuery({
    queryKey: resultsKey(round, "entries", offset, segment),
    queryFn: ({ signal }): Promise<Page> =>
      leaderboard.entries({ offset, segment, limit: PAGE_SIZE, signal }),
    // A settled page is final once it shows the round's revision.
    refetchInterval: ({ state }) =>
      round.status === "settled" && state.data?.revision === round.revision ? false : REFRESH_MS,
  });
}
