import type { DivisionList, Round } from "@laurel/client";
import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatNumber } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";

const COLUMNS: Column<DivisionList["items"][number]>[] = [
  { heading: "Division", kind: "prose", cell: ({ division }) => <bdi>{division}</bdi> },
  { heading: "Players", kind: "number", cell: ({ players }) => formatNumber(players) },
  { heading: "Cohorts", kind: "number", cell: ({ cohorts }) => formatNumber(cohorts) },
];

/** How many players each division of a league's round holds. */
export function DivisionsPanel({ round }: { round: Round }): ReactNode {
  const { laurel } = useSession();
  const query = useQuery({
    queryKey: resultsKey(round, "divisions"),
    queryFn: ({ signal }) =>
      laurel.leaderboard(round.board_id, round.round_id).divisions({ signal }),
    refetchInterval: round.status === "settled" ? false : REFRESH_MS,
  });

  return (
    <Panel title="Divisions" flush>
      <Loaded query={query}>
        {({ placing, items }) => (
          <>
            {!placing && (
              <Text size="sm" c="dimmed" px="md" pb="sm">
                Players are placed once this round has started and the one before has settled.
              </Text>
            )}
            <DataTable label="Divisions" columns={COLUMNS} rows={items.toReversed()} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
