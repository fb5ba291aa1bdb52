import type { Board, Round } from "@laurel/client";
import { Button, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useBoard } from "../boards/queries.ts";
import { formatCount, formatZonedTime } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { Problem } from "../display/problem.tsx";
import { useRound } from "../rounds/queries.ts";
import { RoundLink } from "../rounds/round-link.tsx";
import { useSession } from "../session/session.ts";
import { OutliersPanel, WinnersPanel } from "./winners.tsx";

function describeHold({ revision, held, approves_at }: Round): string {
  if (revision === 0) return "It has not settled, so there is nothing to approve yet.";
  if (!held) return `Revision ${revision} is approved, and can be paid.`;
  if (!approves_at) return `Revision ${revision} is held until someone approves it.`;
  return `Revision ${revision} approves itself at ${formatZonedTime(approves_at)}.`;
}

function Decision({ board, round }: { board: Board; round: Round }): ReactNode {
  const { laurel, canModerate } = useSession();
  const cache = useQueryClient();
  const { board_id, round_id, revision } = round;

  const approving = useMutation({
    mutationFn: () => laurel.rounds.approve(board_id, round_id, revision),
    onSettled: () =>
      Promise.all([
        cache.invalidateQueries({ queryKey: ["rounds", board_id] }),
        cache.invalidateQueries({ queryKey: ["held"] }),
      ]),
  });

  const approve = canModerate && round.held && (
    <Button loading={approving.isPending} onClick={() => approving.mutate()}>
      Approve revision {revision}
    </Button>
  );
  const summary = (
    <>
      Round <RoundLink to={round} />
      {round.total !== null && `, with ${formatCount(round.total, "player")}`}
    </>
  );

  return (
    <Panel title={board.title} description={summary} actions={approve}>
      <Stack gap="xs">
        <Text size="sm" role="status">
          {describeHold(round)}
        </Text>
        <Problem title="It was not approved" error={round.held ? approving.error : null} />
      </Stack>
    </Panel>
  );
}

export function RoundReview({ boardId, roundId }: { boardId: string; roundId: string }): ReactNode {
  const [boardQuery, roundQuery] = [useBoard(boardId), useRound(boardId, roundId)];

  const review = (board: Board, round: Round): ReactNode => (
    <Stack>
      <Decision board={board} round={round} />
      {round.revision > 0 && <OutliersPanel board={board} round={round} />}
      <WinnersPanel board={board} round={round} />
    </Stack>
  );

  return (
    <Loaded query={boardQuery}>
      {(board) => <Loaded query={roundQuery}>{(round) => review(board, round)}</Loaded>}
    </Loaded>
  );
}
