import type { Board, Round } from "@laurel/client";
import { Grid, SegmentedControl, Stack } from "@mantine/core";
import { CalendarClock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Empty } from "../display/empty.tsx";
import { Loaded } from "../display/loaded.tsx";
import { CohortPanel } from "../leagues/cohort-panel.tsx";
import { DivisionsPanel } from "../leagues/divisions-panel.tsx";
import { PlayerPanel } from "../players/player-panel.tsx";
import { useSession } from "../session/session.ts";
import { DeliveriesPanel } from "../settled/deliveries-panel.tsx";
import { DigestPanel, RevisionsPanel } from "../settled/revisions-panel.tsx";
import { RewardsPanel } from "../settled/rewards-panel.tsx";
import { useLatestRound, useRound } from "./queries.ts";
import { OpenRoundButton } from "./round-actions.tsx";
import { RoundFigures } from "./round-figures.tsx";
import { RoundPanel } from "./round-panel.tsx";
import { StandingsPanel } from "./standings-panel.tsx";
import { useLiveTop } from "./use-live-top.ts";

function RoundPage({ board, round }: { board: Board; round: Round }): ReactNode {
  const { isAdmin } = useSession();
  const live = useLiveTop(round);
  const [chosenView, setView] = useState("Standings");

  const isSettled = round.status === "settled";
  const isLeague = !!round.rules?.league;
  const views = ["Standings", "Revisions", "Rewards", ...(isAdmin ? ["Webhooks"] : [])];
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
                data={views}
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
        <Grid.Col span={{ base: 12, md: 4.5 }} miw={0}>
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

/** Moves on to each new round as it opens. */
export function LatestRound({ board }: { board: Board }): ReactNode {
  const none = (
    <Empty icon={CalendarClock} title="No rounds yet" action={<OpenRoundButton board={board} />}>
      Scores are posted to a round, so this board needs one.
    </Empty>
  );

  return (
    <Loaded query={useLatestRound(board.board_id)}>
      {(round) => (round ? <RoundPage board={board} round={round} /> : none)}
    </Loaded>
  );
}

export function NamedRound({ board, roundId }: { board: Board; roundId: string }): ReactNode {
  return (
    <Loaded query={useRound(board.board_id, roundId)}>
      {(round) => <RoundPage board={board} round={round} />}
    </Loaded>
  );
}
