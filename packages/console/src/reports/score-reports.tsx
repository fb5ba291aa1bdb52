import type { Outlier } from "@laurel/client";
import { Box, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Chart } from "../charts/chart.tsx";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatAverage, formatNumber, formatScore } from "../display/format.ts";
import { PlayerId } from "../players/player.tsx";
import { RoundLink } from "../rounds/round-link.tsx";
import { ReportPanel, type ReportProps } from "./report-panel.tsx";

const BARS = 12;

export function DistributionReport({ board, scope }: ReportProps): ReactNode {
  const format = (score: number): string => formatScore(score, board);

  return (
    <ReportPanel
      board={board}
      name="distribution"
      options={{ ...scope, buckets: BARS, extremes: "apart" }}
      title="Score distribution"
      description="How many results fall in each range, which leaves out its upper end."
    >
      {({ items, percentiles }) => (
        <>
          <Chart
            label="Results in each range of scores"
            type="bar"
            heading="Scores"
            sideways
            height={260}
            categories={items.map(({ from, to }) => `${format(from)} to ${format(to)}`)}
            series={[{ name: "Results", values: items.map(({ scores }) => scores) }]}
          />
          <Group component="dl" gap={6} justify="space-around" mt="sm" mb={0} ta="center">
            {Object.entries(percentiles).map(([name, score]) => (
              <div key={name}>
                <Text component="dt" size="xs" c="dimmed">
                  {name}
                </Text>
                <Text component="dd" size="sm" fw={600}>
                  {formatAverage(score, board)}
                </Text>
              </div>
            ))}
          </Group>
        </>
      )}
    </ReportPanel>
  );
}

export function OutliersReport({ board, scope }: ReportProps): ReactNode {
  const { board_id } = board;

  const columns: Column<Outlier>[] = [
    {
      heading: "Player",
      cell: ({ round_id, user_id }) => (
        <RoundLink to={{ board_id, round_id }} userId={user_id}>
          <PlayerId userId={user_id} />
        </RoundLink>
      ),
    },
    { heading: "Round", cell: ({ round_id }) => round_id },
    { heading: "Rank", kind: "number", cell: ({ rank }) => formatNumber(rank) },
    {
      heading: "Score",
      kind: "number",
      cell: ({ score }) => <b>{formatScore(score, board)}</b>,
    },
    {
      heading: "Their median",
      kind: "number",
      cell: (row) => formatAverage(row.player_median, board),
    },
    {
      heading: "Field's median",
      kind: "number",
      cell: (row) => formatAverage(row.field_median, board),
    },
    {
      heading: "Deviations from the field",
      kind: "number",
      cell: (row) => formatNumber(row.field_z, 1),
    },
  ];

  return (
    <ReportPanel
      board={board}
      name="outliers"
      options={scope}
      drawn={{ limit: 20 }}
      title="Outliers"
      description="Results far beyond both the field and the player's record, or very far beyond the field. Pick one to review it."
      emptyTitle="Nothing stands out in this range"
    >
      {({ items }) => (
        <Box mx="-md">
          <DataTable label="Outliers" columns={columns} rows={items} />
        </Box>
      )}
    </ReportPanel>
  );
}
