import type { Board, HistoryItem } from "@laurel/client";
import { Box, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Chart } from "../charts/chart.tsx";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatMoment, formatNumber, formatScore } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { RoundLink } from "../rounds/round-link.tsx";
import { useSession } from "../session/session.ts";

const ROUNDS_SHOWN = 20;

function RankChart({ results }: { results: HistoryItem[] }): ReactNode {
  const oldestFirst = results.toReversed();

  return (
    <Chart
      label="The player's final rank in each round"
      type="line"
      heading={null}
      ranks
      height={120}
      categories={oldestFirst.map(({ ends_at }) => formatMoment(ends_at))}
      series={[{ name: "Rank", values: oldestFirst.map(({ rank }) => rank) }]}
    />
  );
}

export function PlayerHistory({ board, userId }: { board: Board; userId: string }): ReactNode {
  const { laurel } = useSession();
  const { board_id } = board;

  const query = useQuery({
    queryKey: ["results", board_id, "history", userId],
    queryFn: ({ signal }) =>
      laurel.players.history(userId, { board_id, limit: ROUNDS_SHOWN, signal }),
    refetchInterval: 5000,
  });

  const columns: Column<HistoryItem>[] = [
    { heading: "Round", cell: (result) => <RoundLink to={result} userId={userId} /> },
    { heading: "Rank", kind: "number", cell: ({ rank }) => formatNumber(rank) },
    { heading: "Score", kind: "number", cell: ({ score }) => formatScore(score, board) },
  ];

  return (
    <div>
      <Title order={3} mb={6}>
        Past rounds
      </Title>
      <Loaded query={query}>
        {({ items }) => (
          <>
            {items.length > 2 && <RankChart results={items} />}
            {items.length > 0 ? (
              <Box mx="-md">
                <DataTable
                  label="Past rounds"
                  columns={columns}
                  rows={items}
                  keyOf={({ round_id }) => round_id}
                />
              </Box>
            ) : (
              <Text size="sm" c="dimmed">
                No settled round of this board has them yet.
              </Text>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
