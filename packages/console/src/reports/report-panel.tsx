import type { Board, ReportName, ReportOptions, ReportPages, ReportScope } from "@laurel/client";
import { Box, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { DownloadButton } from "../display/download-button.tsx";
import { Empty } from "../display/empty.tsx";
import { formatNumber } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";

const REFRESH_MS = 30_000;

export interface ReportProps {
  board: Board;
  scope: ReportScope;
  /** The day on which the scope starts, unless it is all time. */
  firstDay?: string;
}

interface ReportPanelProps<Name extends ReportName> {
  board: Board;
  name: Name;
  options: ReportOptions[Name];
  /** Which rows to draw, such as the newest 1,000. The download has them all. */
  drawn?: { limit: number; first?: "newest" };
  title: string;
  description: string;
  controls?: ReactNode;
  emptyTitle?: string;
  /** Shown in the report's place while it cannot be asked for. */
  instead?: ReactNode;
  children: (report: ReportPages[Name]) => ReactNode;
}

/** One report: read, drawn by `children`, and offered as CSV with the same options. */
export function ReportPanel<Name extends ReportName>(props: ReportPanelProps<Name>): ReactNode {
  const {
    board: { board_id },
    name,
    options,
    drawn,
    title,
    description,
    controls,
    instead,
    children,
  } = props;
  const { laurel } = useSession();

  const query = useQuery({
    queryKey: ["report", board_id, name, options],
    queryFn: ({ signal }): Promise<ReportPages[Name]> =>
      laurel.reports.get(board_id, name, { ...options, ...drawn, signal }),
    refetchInterval: REFRESH_MS,
    enabled: !instead,
  });

  const actions = (
    <>
      {controls}
      {!instead && (
        <DownloadButton
          label={`Download ${name} as CSV`}
          fileName={`${board_id}-${name}.csv`}
          read={() => laurel.reports.csv(board_id, name, options)}
        />
      )}
    </>
  );

  function draw(report: ReportPages[Name]): ReactNode {
    if (report.items.length === 0) {
      return (
        <Empty icon={ChartColumn} title={props.emptyTitle ?? "No settled results in this range"} />
      );
    }

    return (
      <Box px="md" pb="md">
        {children(report)}
        {report.next_cursor && (
          <Text size="xs" c="dimmed" mt="xs">
            These are the {drawn?.first ?? "first"} {formatNumber(report.items.length)} rows. The
            CSV file has the rest.
          </Text>
        )}
      </Box>
    );
  }

  return (
    <Panel title={title} description={description} actions={actions} flush>
      {instead || <Loaded query={query}>{draw}</Loaded>}
    </Panel>
  );
}
