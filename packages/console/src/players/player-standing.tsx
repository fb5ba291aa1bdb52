import type { Board, Entry, PlayerEntry, Round } from "@laurel/client";
import { Box, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Facts } from "../display/facts.tsx";
import { formatNumber, formatScore } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { StandingsTable } from "../rounds/standings-table.tsx";
import { useSession } from "../session/session.ts";
import { NoRank } from "./no-rank.tsx";
import { Player } from "./player.tsx";
import { TeamMembers } from "./team-members.tsx";

export interface PlayerProps {
  board: Board;
  round: Round;
  userId: string;
}

interface Standing {
  entry: PlayerEntry | null;
  total: number;
  neighbours: Entry[];
}

const RADIUS = 2;

function Ranked({ standing, ...chosen }: PlayerProps & { standing: Standing }): ReactNode {
  const { board } = chosen;
  const { entry, total, neighbours } = standing;
  if (!entry) return <NoRank {...chosen} />;

  const topPercent = entry.top_percent.toLocaleString(undefined, { maximumSignificantDigits: 2 });
  const attributes = Object.entries(entry.attributes ?? {});
  const segments = new Map(Object.entries(entry.segments ?? {}));

  function describeAttribute([name, value]: [string, unknown]): [string, string] {
    const place = segments.get(name);
    const rank = place ? ` (rank ${formatNumber(place.rank)} of ${formatNumber(place.total)})` : "";
    return [name, `${value}${rank}`];
  }

  return (
    <>
      <Player entry={entry} />
      <Facts
        facts={[
          ["Rank", `${formatNumber(entry.rank)} of ${formatNumber(total)} (top ${topPercent}%)`],
          ["Score", formatScore(entry.score, board)],
          ...attributes.map(describeAttribute),
        ]}
      />
      {board.source?.team && <TeamMembers {...chosen} />}
      <div>
        <Title order={3}>Neighbours</Title>
        <Box mx={-10}>
          <StandingsTable label="Neighbours" board={board} entries={neighbours} compact />
        </Box>
      </div>
    </>
  );
}

export function PlayerStanding({ board, round, userId }: PlayerProps): ReactNode {
  const { laurel } = useSession();

  async function read({ signal }: { signal: AbortSignal }): Promise<Standing> {
    const leaderboard = laurel.leaderboard(round.board_id, round.round_id);
    const [{ entry, total }, around] = await Promise.all([
      leaderboard.user(userId, { signal }),
      leaderboard.around(userId, { radius: RADIUS, signal }),
    ]);
    return { entry, total, neighbours: around.items };
  }

  const query = useQuery({
    queryKey: resultsKey(round, "player", userId),
    queryFn: read,
    refetchInterval: REFRESH_MS,
  });
  return (
    <Loaded query={query}>
      {(standing) => <Ranked board={board} round={round} userId={userId} standing={standing} />}
    </Loaded>
  );
}
