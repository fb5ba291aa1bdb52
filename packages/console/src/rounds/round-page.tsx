import type { Board, Round } from "@laurel/client";
import { Anchor, Grid, SegmentedControl, Stack, Text } from "@mantine/core";
import { CalendarClock } from "lucide-react";
import { type ReactNode } from "react";
import { Link } from "wouter";
import { Empty } from "../display/empty.tsx";
import { Loaded } from "../display/loaded.tsx";
import { CohortPanel } from "../leagues/cohort-panel.tsx";
import { DivisionsPanel } from "../leagues/divisions-panel.tsx";
import { PlayerPanel } from "../players/player-panel.tsx";
import { useChosenPlayer } from "../players/use-chosen-player.ts";
import { useSession } from "../session/session.ts";
import { DeliveriesPanel } from "../settled/deliveries-panel.tsx";
import { DigestPanel, RevisionsPanel } from "../settled/revisions-panel.tsx";
import { RewardsPanel } from "../settled/rewards-panel.tsx";
import { boardPath } from "../shell/paths.ts";
import { useSearchChoice } from "../shell/use-search-parameter.ts";
import { useLatestRound, useRound } from "./queries.ts";
import { OpenRoundButton } from "./round-actions.tsx";
import { RoundFigures } from "./round-figures.tsx";
import { RoundPanel } from "./round-panel.tsx";
import { StandingsPanel } from "./standings-panel.tsx";
import { useLiveTop } from "./use-live-top.ts";
import { usePinnedRound } from "./use-pinned-round.ts";

function RoundPage({ board, round }: { board: Board; round: Round }): ReactNode {
  const { isAdmin } = useSession();
  const live = useLiveTop(round);
  const [userId] = useChosenPlayer();

  const isSettled = round.status === "settled";
  const isLeague = !!round.rules?.league;
  const views = ["Standings", "Revisions", "Rewards", ...(isAdmin ? ["Webhooks"] : [])] as const;
  const [chosenView, setView] = useSearchChoice("view", views);
  const view = isSettled ? chosenView : "Standings";

  return (
    <>
      <RoundFigures board={board} round={round} top={live.page} />
      <Grid>
        <Grid.Col span={{ base: 12, md: 7.5 }} miw={0}>
          <Stack>
            {isSettled && (
              <SegmentedControl
                className="views"
                aria-label="View"
                data={[...views]}
                value={view}
                onChange={setView}
              />
            )}
            {view === "Standings" && isLeague && <CohortPanel board={board} round={round} />}
            {view === "Standings" && (
              <StandingsPanel key={round.round_id} board={board} round={round} live={live} />
            )}
            {view === "Revisions" && <RevisionsPanel round={round} />}
            {view === "Rewards" && <RewardsPanel board={board} round={round} />}
            {view === "Webhooks" && <DeliveriesPanel round={round} />}
          </Stack>
        </Grid.Col>
        {/* In one column, a chosen player would lie below all of the standings. */}
        <Grid.Col span={{ base: 12, md: 4.5 }} miw={0} order={{ base: userId ? -1 : 0, md: 0 }}>
          <Stack>
            <PlayerPanel board={board} round={round} />
            {isLeague && <DivisionsPanel round={round} />}
            {round.digest && <DigestPanel digest={round.digest} />}
            <RoundPanel board={board} round={round} />
          </Stack>
        </Grid.Col>
      </Grid>
    </>
  );
}

/** Moves on to each new round as it opens, unless something has been chosen in one. */
export function LatestRound({ board }: { board: Board }): ReactNode {
  const latest = useLatestRound(board.board_id);
  const pinnedId = usePinnedRound(latest.data?.round_id);
  const pinned = useRound(board.board_id, pinnedId);
  const isEarlier = pinnedId !== null && latest.data && pinnedId !== latest.data.round_id;

  const none = (
    <Empty icon={CalendarClock} title="No rounds yet" action={<OpenRoundButton board={board} />}>
      Scores are posted to a round, so this board needs one.
    </Empty>
  );

  return (
    <>
      {isEarlier && (
        <Text size="sm" role="status">
          This is no longer the latest round.{" "}
          <Anchor component={Link} href={boardPath(board.board_id)} inherit underline="always">
            Go to that
          </Anchor>
        </Text>
      )}
      <Loaded<Round | null> query={isEarlier ? pinned : latest}>
        {(round) => (round ? <RoundPage board={board} round={round} /> : none)}
      </Loaded>
    </>
  );
}

export function NamedRound({ board, roundId }: { board: Board; roundId: string }): ReactNode {
  return (
    <Loaded query={useRound(board.board_id, roundId)}>
      {(round) => <RoundPage board={board} round={round} />}
    </Loaded>
  );
}
