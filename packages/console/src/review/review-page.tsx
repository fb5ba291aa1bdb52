import type { List, Round } from "@laurel/client";
import { Box, Grid, NavLink, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Redirect } from "wouter";
import { Empty } from "../display/empty.tsx";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { Panel } from "../display/panel.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import { reviewPath } from "../shell/paths.ts";
import { RoundReview } from "./round-review.tsx";

const LISTED_ROUNDS = 100;

export type ReviewPageProps = {
  boardId?: string;
  roundId?: string;
};

function Queue({ held, boardId, roundId }: ReviewPageProps & { held: List<Round> }): ReactNode {
  if (held.items.length === 0) {
    return (
      <Empty icon={BadgeCheck} title="Nothing waits for approval">
        A board holds its rounds here if its settings say so, under Safeguards.
      </Empty>
    );
  }

  return (
    <Box px="xs" pb="xs" mah={{ base: 220, lg: "70vh" }} style={{ overflowY: "auto" }}>
      {held.items.map((round) => (
        <NavLink
          key={reviewPath(round)}
          component={Link}
          className="nav-link"
          href={reviewPath(round)}
          label={round.title}
          description={`${round.round_id}, revision ${round.revision}`}
          noWrap
          aria-current={
            round.board_id === boardId && round.round_id === roundId ? "page" : undefined
          }
        />
      ))}
      {held.next_cursor && (
        <Text size="xs" c="dimmed" p="xs">
          More follow these {LISTED_ROUNDS}.
        </Text>
      )}
    </Box>
  );
}

/** The chosen round stays when it is approved, so that a second click approves nothing unseen. */
export function ReviewPage({ boardId, roundId }: ReviewPageProps): ReactNode {
  const { laurel } = useSession();
  const query = useQuery({
    queryKey: ["held"],
    queryFn: async ({ signal }) => laurel.rounds.held({ limit: LISTED_ROUNDS, signal }),
    refetchInterval: REFRESH_MS,
  });

  const first = query.isFetchedAfterMount && query.data?.items[0];
  const isChosen = boardId !== undefined && roundId !== undefined;

  return (
    <Stack>
      <PageHeading title="Review" description="Rounds that are not paid until they are approved." />
      {!isChosen && first && <Redirect to={reviewPath(first)} replace />}
      <Grid>
        <Grid.Col span={{ base: 12, lg: isChosen ? 3 : 12 }} miw={0}>
          <Panel title="Waiting" flush>
            <Loaded query={query}>
              {(held) => <Queue held={held} boardId={boardId} roundId={roundId} />}
            </Loaded>
          </Panel>
        </Grid.Col>
        {isChosen && (
          <Grid.Col span={{ base: 12, lg: 9 }} miw={0}>
            <RoundReview key={`${boardId}/${roundId}`} boardId={boardId} roundId={roundId} />
          </Grid.Col>
        )}
      </Grid>
    </Stack>
  );
}
