import type { Board, Reward, Round } from "@laurel/client";
import { Badge, Code, Group, Switch } from "@mantine/core";
import { Gift } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { PlayerId } from "../players/player.tsx";
import { resultsKey } from "../rounds/queries.ts";
import { Rank } from "../rounds/rank.tsx";
import { RoundLink } from "../rounds/round-link.tsx";
import { TierBadge } from "../rounds/standings-table.tsx";
import { useSession } from "../session/session.ts";
import { useSearchChoice } from "../shell/use-search-parameter.ts";

export function RewardsPanel({ board, round }: { board: Board; round: Round }): ReactNode {
  const { laurel } = useSession();
  const [chosen, choose] = useSearchChoice("rewards", ["all", "withdrawn"]);
  const only = chosen === "all" ? undefined : chosen;

  const filter = round.revision > 1 && (
    <Switch
      label="Only withdrawn"
      checked={only !== undefined}
      onChange={({ currentTarget }) => choose(currentTarget.checked ? "withdrawn" : "all")}
    />
  );

  const columns: Column<Reward>[] = [
    { heading: "Rank", cell: ({ rank }) => (rank === null ? NOTHING : <Rank rank={rank} />) },
    {
      heading: "Player",
      cell: ({ user_id }) => (
        <RoundLink to={round} userId={user_id}>
          <PlayerId userId={user_id} />
        </RoundLink>
      ),
    },
    {
      heading: "Reward",
      kind: "prose",
      cell: ({ tier, prize }) => (
        <Group gap="xs">
          {tier ? <TierBadge board={board} tier={tier} /> : <Badge color="red">Withdrawn</Badge>}
          {prize !== undefined && (
            <Code style={{ overflowWrap: "anywhere" }}>{JSON.stringify(prize)}</Code>
          )}
        </Group>
      ),
    },
  ];

  return (
    <Panel
      title="Rewards"
      description={
        round.held
          ? `What the game will pay if revision ${round.revision} is approved.`
          : `What the game should pay at revision ${round.revision}.`
      }
      actions={filter}
      flush
    >
      <PagedTable
        label="Rewards"
        queryKey={resultsKey(round, "rewards", only)}
        read={(page) =>
          laurel
            .leaderboard(round.board_id, round.round_id)
            .rewards({ ...page, only, preview: true })
        }
        columns={columns}
        keyOf={({ user_id }) => user_id}
        empty={
          only ? (
            <Empty icon={Gift} title="No reward was withdrawn" />
          ) : (
            <Empty icon={Gift} title="Nobody has a reward in this round">
              Tiers are set in the board's settings.
            </Empty>
          )
        }
      />
    </Panel>
  );
}
