import type { Cohort } from "@laurel/client";
import { Box, NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { Chart } from "../charts/chart.tsx";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatNumber, NOTHING } from "../display/format.ts";
import { useSearchChoice } from "../shell/use-search-parameter.ts";
import { type ReturnDay, returnRate, todayIn, withEveryDay } from "./days.ts";
import { ReportPanel, type ReportProps } from "./report-panel.tsx";

const PERIODS = [
  { value: "round", label: "By round" },
  { value: "day", label: "By day" },
];

const RETURN_DAYS: ReturnDay[] = [1, 7, 30];

const NEW_BOARD_MS = 2 * 86_400_000;

export function ParticipationReport({ board, scope, firstDay }: ReportProps): ReactNode {
  // By day, a new board would have a single bar.
  const isNew = Date.now() - Date.parse(board.created_at) < NEW_BOARD_MS;
  const [by, setBy] = useSearchChoice("by", isNew ? ["round", "day"] : ["day", "round"]);
  const controls = (
    <NativeSelect
      size="xs"
      aria-label="Group by"
      data={PERIODS}
      value={by}
      onChange={(event) => setBy(event.currentTarget.value)}
    />
  );

  return (
    <ReportPanel
      board={board}
      name="participation"
      options={{ ...scope, by }}
      drawn={{ limit: 1000, first: "newest" }}
      title="Participation"
      description="How many played."
      controls={controls}
    >
      {(report) => {
        const inOrder = report.items.toReversed();
        const today = todayIn(board.timezone);
        const items = by === "day" ? withEveryDay(inOrder, firstDay, today) : inOrder;
        const players = { name: "Players", values: items.map((item) => item.players ?? null) };
        const results = { name: "Results", values: items.map((item) => item.scores ?? null) };

        return (
          <Chart
            label={`Players by ${by}`}
            heading={by === "day" ? "Day" : "Round"}
            type={by === "round" && items.length > 40 ? "line" : "bar"}
            height={280}
            categories={items.map(({ period }) => period)}
            series={by === "day" ? [players, results] : [players]}
          />
        );
      }}
    </ReportPanel>
  );
}

function cohortColumns(today: string): Column<Cohort>[] {
  const rateColumn = (day: ReturnDay): Column<Cohort> => ({
    heading: `Day ${day}`,
    kind: "number",
    cell: (cohort) => {
      const rate = returnRate(cohort, day, today);
      return rate === null ? NOTHING : `${formatNumber(rate, 1)}%`;
    },
  });

  return [
    { heading: "First day", cell: ({ cohort }) => cohort },
    { heading: "Players", kind: "number", cell: ({ players }) => formatNumber(players) },
    ...RETURN_DAYS.map(rateColumn),
  ];
}

export function RetentionReport({ board, scope, firstDay }: ReportProps): ReactNode {
  const today = todayIn(board.timezone);

  return (
    <ReportPanel
      board={board}
      name="retention"
      options={scope}
      drawn={{ limit: 1000 }}
      title="Retention"
      emptyTitle="No settled round in this range had new players"
      description="The percentage of new players who came back. A dash is a day that is not over, or has no settled round."
    >
      {(report) => {
        const items = report.items.filter(({ cohort }) => cohort >= (firstDay ?? ""));
        return (
          <>
            <Chart
              label="Percentage of each day's new players who came back"
              type="bar"
              heading={null}
              height={200}
              categories={items.map(({ cohort }) => cohort)}
              series={RETURN_DAYS.map((day) => ({
                name: `Day ${day}`,
                values: items.map((cohort) => returnRate(cohort, day, today)),
              }))}
            />
            <Box mx="-md" mt="xs">
              <DataTable
                label="Cohorts"
                columns={cohortColumns(today)}
                rows={items.toReversed()}
                isLong
              />
            </Box>
          </>
        );
      }}
    </ReportPanel>
  );
}
