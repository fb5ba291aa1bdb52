import type { Board, ReportScope } from "@laurel/client";
import { Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useSearchChoice } from "../shell/use-search-parameter.ts";
import { daysAfter, midnightOf, todayIn } from "./days.ts";
import { ParticipationReport, RetentionReport } from "./player-reports.tsx";
import { DistributionReport, OutliersReport } from "./score-reports.tsx";
import { SegmentsReport } from "./segments-report.tsx";

const RANGES = [
  { value: "2", label: "Since yesterday" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
  { value: "90", label: "Last 90 days" },
  { value: "all", label: "All time" },
];

export function ReportsTab({ board }: { board: Board }): ReactNode {
  const [days, setDays] = useSearchChoice("days", ["30", "2", "7", "90", "all"]);
  const { timezone } = board;
  const firstDay = days === "all" ? undefined : daysAfter(todayIn(timezone), 1 - Number(days));
  const scope: ReportScope = firstDay ? { from: midnightOf(firstDay, timezone).toISOString() } : {};

  return (
    <>
      <Group justify="space-between" gap="xs">
        <Text size="sm" c="dimmed">
          Final results of settled rounds. Days are in {timezone}.
        </Text>
        <NativeSelect
          aria-label="Range"
          data={RANGES}
          value={days}
          onChange={(event) => setDays(event.currentTarget.value)}
        />
      </Group>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <ParticipationReport board={board} scope={scope} firstDay={firstDay} />
        <DistributionReport board={board} scope={scope} />
        <SegmentsReport board={board} scope={scope} />
        <RetentionReport board={board} scope={scope} firstDay={firstDay} />
      </SimpleGrid>
      <OutliersReport board={board} scope={scope} />
    </>
  );
}
