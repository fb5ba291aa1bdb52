import type { Board, Round } from "@laurel/client";
import { Box, Group, Skeleton, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { formatCount, formatScore } from "../display/format.ts";
import { nameOf } from "../players/player.tsx";
import { entryNounOf } from "../players/team-members.tsx";
import { useLatestRound } from "../rounds/queries.ts";
import { Rank } from "../rounds/rank.tsx";
import { StatusBadge } from "../rounds/status-badge.tsx";
import { useSession } from "../session/session.ts";
import { boardPath } from "../shell/paths.ts";
import { BoardTraits } from "./board-traits.tsx";

const REFRESH_MS = 5000;

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed" mt="auto">
      {children}
    </Text>
  );
}

function Podium({ board, round }: { board: Board; round: Round }): ReactNode {
  const { laurel } = useSession();
  const { data: top, error } = useQuery({
    queryKey: ["podium", board.board_id, round.round_id],
    queryFn: ({ signal }) =>
      laurel.leaderboard(board.board_id, round.round_id).top({ limit: 3, signal }),
    refetchInterval: REFRESH_MS,
  });

  if (error) return <Note>{error.message}</Note>;
  if (!top) return <Skeleton height={118} />;

  return (
    <>
      {top.items.map((entry) => (
        <Group key={entry.user_id} gap="xs" wrap="nowrap" fz="sm">
          <Rank rank={entry.rank} />
          <Box component="bdi" className="untrusted" flex={1} ta="left">
            {nameOf(entry)}
          </Box>
          <Text span size="sm" fw={600}>
            {formatScore(entry.score, board)}
          </Text>
        </Group>
      ))}
      <Note>
        {formatCount(top.total, entryNounOf(board).toLowerCase())} in round {round.round_id}
        {top.stale && " (out of date)"}
      </Note>
    </>
  );
}

export function BoardCard({ board }: { board: Board }): ReactNode {
  const { data, error } = useLatestRound(board.board_id, REFRESH_MS);
  const round = error ? undefined : data;

  return (
    <Box component={Link} href={boardPath(board.board_id)} className="panel" p="md">
      <Stack gap="sm" h="100%">
        <Group justify="space-between" align="flex-start" wrap="nowrap">
          <Box miw={0}>
            <Title order={2} className="untrusted">
              {board.title}
            </Title>
            <Text size="xs" c="dimmed" ff="monospace" truncate>
              {board.board_id}
            </Text>
          </Box>
          {round && <StatusBadge round={round} />}
        </Group>
        <BoardTraits board={board} />
        <Stack gap={6} mih={118} mt="auto">
          {round ? (
            <Podium board={board} round={round} />
          ) : (
            <Note>{error?.message ?? (round === null && "No rounds yet")}</Note>
          )}
        </Stack>
      </Stack>
    </Box>
  );
}
