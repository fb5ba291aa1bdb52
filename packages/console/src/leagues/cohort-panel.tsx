import type { Board, CohortPage, Round } from "@laurel/client";
import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { formatCount } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { useChosenPlayer } from "../players/use-chosen-player.ts";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { StandingsTable } from "../rounds/standings-table.tsx";
import { useSession } from "../session/session.ts";

function describeZones({ cohort_id, items, status }: CohortPage): string {
  const count = (outcome: string): number =>
    items.filter((each) => each.outcome === outcome).length;
  const zones = `${count("promote")} up and ${count("relegate")} down`;
  const when = status === "settled" ? "" : " as things stand";
  return `${cohort_id}: ${formatCount(items.length, "player")}, ${zones}${when}.`;
}

function describeUnplaced({ division, status }: CohortPage): string {
  if (status === "settled") return "This player has no cohort in this round.";
  return division === null
    ? "This player has no cohort yet. Their division is known once the round before has settled."
    : `This player has no cohort yet. They would be placed in ${division}.`;
}

/** The cohort of the chosen player, with its promotion and relegation zones. */
export function CohortPanel({ board, round }: { board: Board; round: Round }): ReactNode {
  const { laurel } = useSession();
  const [userId] = useChosenPlayer();
  const query = useQuery({
    queryKey: resultsKey(round, "cohort", userId),
    queryFn: ({ signal }) =>
      laurel.leaderboard(round.board_id, round.round_id).cohort(userId!, { signal }),
    enabled: !!userId,
    refetchInterval: REFRESH_MS,
  });
  if (!userId) return null;

  const describe = query.data?.cohort_id ? describeZones : describeUnplaced;
  const description = query.data && (
    <Text span inherit style={{ overflowWrap: "anywhere" }}>
      {describe(query.data)}
    </Text>
  );

  return (
    <Panel title="Cohort" description={description} flush>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 && <StandingsTable label="Cohort" board={board} entries={items} />
        }
      </Loaded>
    </Panel>
  );
}
