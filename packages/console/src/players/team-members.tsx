import type { Board, Member } from "@laurel/client";
import { Box, Text, Title, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import type { Column } from "../display/data-table.tsx";
import { formatScore } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import type { PlayerProps } from "./player-standing.tsx";
import { Player } from "./player.tsx";
import { useChosenPlayer } from "./use-chosen-player.ts";

/** What a board's entries are called. */
export function entryNounOf({ source }: Board): "Team" | "Player" {
  return source?.team ? "Team" : "Player";
}

export function TeamMembers({ board, round, userId: team }: PlayerProps): ReactNode {
  const { laurel } = useSession();
  const [, choose] = useChosenPlayer();

  const columns: Column<Member>[] = [
    {
      heading: "Member",
      cell: (member) => (
        <UnstyledButton display="block" maw="50cqi" onClick={() => choose(member.user_id)}>
          <Player entry={member} compact />
        </UnstyledButton>
      ),
    },
    {
      heading: "Score",
      kind: "number",
      cell: ({ score, counts }) => (
        <>
          {formatScore(score, board)}
          {!counts && (
            <Text size="xs" c="dimmed">
              Not counted
            </Text>
          )}
        </>
      ),
    },
  ];

  return (
    <div>
      <Title order={3}>Members</Title>
      <Box mx={-16}>
        <PagedTable
          label="Members"
          queryKey={resultsKey(round, "members", team)}
          read={(page) => laurel.leaderboard(round.board_id, round.round_id).members(team, page)}
          refreshMs={REFRESH_MS}
          columns={columns}
          keyOf={({ user_id }) => user_id}
          empty={
            <Text size="sm" c="dimmed" px="md">
              No members.
            </Text>
          }
        />
      </Box>
    </div>
  );
}
