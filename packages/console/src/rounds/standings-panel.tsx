import type { Board, Page, Round } from "@laurel/client";
import { Badge, Box } from "@mantine/core";
import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DownloadButton } from "../display/download-button.tsx";
import { Empty } from "../display/empty.tsx";
import { formatTime } from "../display/format.ts";
import { Loaded, Loading } from "../display/loaded.tsx";
import { Pager } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { Problem, StaleNotice } from "../display/problem.tsx";
import { SearchShortcut } from "../players/player-panel.tsx";
import { useSession } from "../session/session.ts";
import { PAGE_SIZE, useEntries } from "./queries.ts";
import { StandingsTable } from "./standings-table.tsx";
import type { LiveTop } from "./use-live-top.ts";

function StandingsPage({ board, page }: { board: Board; page: Page }): ReactNode {
  const whyEmpty = board.source
    ? `Results appear here as rounds of ${board.source.board_id} ${board.source.live ? "are played" : "settle"}.`
    : "Scores appear here as game servers post them.";

  return (
    <>
      {page.stale && (
        <StaleNotice>
          These standings are from {formatTime(page.as_of)}. They will catch up by themselves.
        </StaleNotice>
      )}
      {page.items.length > 0 ? (
        <StandingsTable label="Standings" board={board} entries={page.items} />
      ) : (
        <Empty icon={Users} title="No scores">
          {page.status !== "settled" && whyEmpty}
        </Empty>
      )}
    </>
  );
}

function StreamedStandings({ board, live }: { board: Board; live: LiveTop }): ReactNode {
  const { page, error } = live;

  if (!page && !error) return <Loading />;
  if (!page) {
    return (
      <Box p="md">
        <Problem title="The standings cannot be read just now" error={error ?? null} />
      </Box>
    );
  }

  return (
    <>
      {error && (
        <StaleNotice>
          Live updates have stopped; these standings are from {formatTime(page.as_of)}.{" "}
          {error.message}
        </StaleNotice>
      )}
      <StandingsPage board={board} page={page} />
    </>
  );
}

function ReadStandings(props: { board: Board; round: Round; offset: number }): ReactNode {
  const query = useEntries(props.round, props.offset);
  return (
    <Loaded query={query}>{(page) => <StandingsPage board={props.board} page={page} />}</Loaded>
  );
}

export function StandingsPanel(props: { board: Board; round: Round; live: LiveTop }): ReactNode {
  const { board, round, live } = props;
  const { laurel } = useSession();
  const [offset, setOffset] = useState(0);
  const isStreamed = round.status !== "settled" && offset === 0;
  const total = live.page?.total ?? round.total ?? 0;

  const actions = (
    <>
      {isStreamed && live.page && !live.page.stale && !live.error && (
        <Badge variant="dot" bd={0} bg="none">
          Live
        </Badge>
      )}
      <SearchShortcut />
      <DownloadButton
        label="Download the standings as CSV"
        fileName={`${round.board_id}-${round.round_id}.csv`}
        read={() => laurel.leaderboard(round.board_id, round.round_id).export()}
      />
    </>
  );

  return (
    <Panel title="Standings" actions={actions} flush>
      {isStreamed ? (
        <StreamedStandings board={board} live={live} />
      ) : (
        <ReadStandings board={board} round={round} offset={offset} />
      )}
      <Pager
        onPrevious={offset > 0 ? () => setOffset(offset - PAGE_SIZE) : undefined}
        onNext={offset + PAGE_SIZE < total ? () => setOffset(offset + PAGE_SIZE) : undefined}
      />
    </Panel>
  );
}
