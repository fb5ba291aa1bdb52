import type { Board, Entry, Laurel, List, Outlier, Round } from "@laurel/client";
import { Badge, Box, Group, Text } from "@mantine/core";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { Gift } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatAverage, formatNumber, formatScore, NOTHING } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { CorrectButton } from "../moderation/correct-button.tsx";
import { Player } from "../players/player.tsx";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { Rank } from "../rounds/rank.tsx";
import { RoundLink } from "../rounds/round-link.tsx";
import { TierBadge } from "../rounds/standings-table.tsx";
import { useSession } from "../session/session.ts";

/** The most that one lookup takes. */
const MAX_OUTLIERS = 1000;

interface RoundProps {
  board: Board;
  round: Round;
}

/** A player with no `rank` held a tier in an earlier revision, and has left the standings. */
type Winner = Pick<Entry, "user_id" | "profile"> & Partial<Entry> & { outlier?: Outlier };

/** The winners who are outliers, the furthest out first. Null until the reports have the round. */
async function readOutliers(laurel: Laurel, round: Round): Promise<Winner[] | null> {
  const { board_id, round_id } = round;
  const copied = await laurel.reports.get(board_id, "participation", { round_id, by: "round" });
  if (copied.items[0]?.players !== round.total) return null;

  const { items } = await laurel.reports.get(board_id, "outliers", {
    round_id,
    limit: MAX_OUTLIERS,
  });
  return (await withEntries(laurel, round, items))
    .map((winner, index) => ({ ...winner, outlier: items[index] }))
    .filter(({ tier }) => tier);
}

async function withEntries(
  laurel: Laurel,
  { board_id, round_id }: Round,
  players: { user_id: string }[],
): Promise<Winner[]> {
  if (players.length === 0) return [];

  const userIds = players.map(({ user_id }) => user_id);
  const { items } = await laurel.leaderboard(board_id, round_id).lookup(userIds);
  const entries = new Map(items.map((entry) => [entry.user_id, entry]));
  return userIds.map((user_id) => entries.get(user_id) ?? { user_id, profile: null });
}

function useOutliers(round: Round): UseQueryResult<Winner[] | null> {
  const { laurel } = useSession();

  return useQuery({
    queryKey: resultsKey(round, "outliers"),
    queryFn: () => readOutliers(laurel, round),
    // The reports get a revision a little after it is published.
    refetchInterval: ({ state }) => (state.data ? 5 * REFRESH_MS : REFRESH_MS),
    enabled: round.revision > 0,
  });
}

function Reward({ board, tier }: { board: Board; tier?: string | null }): ReactNode {
  if (tier) return <TierBadge board={board} tier={tier} />;

  return (
    <Badge color="gray" miw="max-content">
      Withdrawn
    </Badge>
  );
}

/** `more` go before the button that corrects a player. */
function useColumns({ board, round }: RoundProps, more: Column<Winner>[]): Column<Winner>[] {
  const { canModerate } = useSession();
  const correct: Column<Winner> = {
    heading: "Action",
    kind: "action",
    cell: ({ user_id }) => <CorrectButton board={board} round={round} userId={user_id} />,
  };

  return [
    { heading: "Rank", cell: ({ rank }) => (rank ? <Rank rank={rank} /> : NOTHING) },
    {
      heading: "Player",
      cell: (winner) => (
        <Box maw={{ base: "6rem", sm: "11rem" }}>
          <RoundLink to={round} userId={winner.user_id}>
            <Player entry={winner} compact />
          </RoundLink>
          <Box className="if-no-secondary" mt={4}>
            <Reward board={board} tier={winner.tier} />
          </Box>
        </Box>
      ),
    },
    { heading: "Score", kind: "number", cell: ({ score }) => formatScore(score, board) },
    ...more,
    ...(canModerate ? [correct] : []),
  ];
}

export function OutliersPanel({ board, round }: RoundProps): ReactNode {
  const columns = useColumns({ board, round }, [
    {
      heading: "Their median",
      kind: "number",
      secondary: true,
      cell: ({ outlier }) => formatAverage(outlier?.player_median, board),
    },
    {
      heading: "Deviations",
      kind: "number",
      secondary: true,
      cell: ({ outlier }) => formatNumber(outlier?.field_z, 1),
    },
  ]);

  const note = (text: string): ReactNode => (
    <Text size="sm" px="md" pb="md">
      {text}
    </Text>
  );

  function draw(outliers: Winner[] | null): ReactNode {
    if (!outliers) return note("Not known yet: the reports are still waiting for this revision.");
    if (outliers.length === 0) return note("No winner stands out.");
    return <DataTable label="Outliers" columns={columns} rows={outliers} keyOf={idOf} />;
  }

  return (
    <Panel
      title="Outliers among the winners"
      description="Results far beyond both the field and the player's record, or very far beyond the field."
      flush
    >
      <Loaded query={useOutliers(round)}>{draw}</Loaded>
    </Panel>
  );
}

export function WinnersPanel({ board, round }: RoundProps): ReactNode {
  const { laurel } = useSession();
  const outliers = new Set(useOutliers(round).data?.map(idOf));

  const columns = useColumns({ board, round }, [
    {
      heading: "Reward",
      secondary: true,
      cell: ({ user_id, tier }) => (
        <Group gap={4}>
          <Reward board={board} tier={tier} />
          {outliers.has(user_id) && (
            <Badge color="red" miw="max-content">
              Outlier
            </Badge>
          )}
        </Group>
      ),
    },
  ]);

  async function read(page: { limit: number; cursor?: string }): Promise<List<Winner>> {
    const leaderboard = laurel.leaderboard(round.board_id, round.round_id);
    const { items, next_cursor } = await leaderboard.rewards({ ...page, preview: true });
    return { items: await withEntries(laurel, round, items), next_cursor };
  }

  return (
    <Panel title="Winners" description="A correction makes a new revision to review." flush>
      <PagedTable
        label="Winners"
        queryKey={resultsKey(round, "winners")}
        read={read}
        refreshMs={5 * REFRESH_MS}
        columns={columns}
        keyOf={idOf}
        empty={<Empty icon={Gift} title="Nobody has a reward in this round" />}
      />
    </Panel>
  );
}

function idOf({ user_id }: Winner): string {
  return user_id;
}
