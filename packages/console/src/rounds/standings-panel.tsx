import type { Board, Page, Round } from "@laurel/client";
import { Badge, Box, Text } from "@mantine/core";
import { Users } from "lucide-react";
import { type ReactNode } from "react";
import { DownloadButton } from "../display/download-button.tsx";
import { Empty } from "../display/empty.tsx";
import { formatCount, formatTime, formatWait } from "../display/format.ts";
import { Loaded, Loading } from "../display/loaded.tsx";
import { Pager } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { Problem, StaleNotice } from "../display/problem.tsx";
import { SearchShortcut } from "../players/player-panel.tsx";
import { useSession } from "../session/session.ts";
import { usePageOffset, useSearchParameter } from "../shell/use-search-parameter.ts";
import { PAGE_SIZE, useEntries } from "./queries.ts";
import { SegmentPicker } from "./segment-picker.tsx";
import { StandingsTable } from "./standings-table.tsx";
import { useLag } from "./use-lag.ts";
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

interface Paging {
  offset: number;
  setOffset: (offset: number) => void;
}

function StandingsPager({ offset, setOffset, total }: Paging & { total: number }): ReactNode {
  return (
    <Pager
      onPrevious={offset > 0 ? () => setOffset(offset - PAGE_SIZE) : undefined}
      onNext={offset + PAGE_SIZE < total ? () => setOffset(offset + PAGE_SIZE) : undefined}
    />
  );
}

function ReadStandings(
  props: { board: Board; round: Round; segment?: string } & Paging,
): ReactNode {
  const { board, round, segment, ...paging } = props;
  const query = useEntries(round, paging.offset, segment);
  const total = query.data?.total;

  return (
    <>
      {segment && total !== undefined && (
        <Text size="sm" c="dimmed" px="md" pb="xs">
          {formatCount(total, board.source?.team ? "team" : "player")}, ranked among themselves
        </Text>
      )}
      <Loaded query={query}>{(page) => <StandingsPage board={board} page={page} />}</Loaded>
      <StandingsPager {...paging} total={total ?? 0} />
    </>
  );
}

export function StandingsPanel(props: { board: Board; round: Round; live: LiveTop }): ReactNode {
  const { board, round, live } = props;
  const { laurel } = useSession();
  const [offset, setOffset] = usePageOffset("page", PAGE_SIZE);
  const [chosen, choose] = useSearchParameter("segment");
  const segment = chosen ?? undefined;
  const isStreamed = round.status !== "settled" && offset === 0 && !segment;

  const lagSeconds = useLag(round.status !== "settled");

  function chooseSegment(next: string): void {
    setOffset(0);
    choose(next);
  }

  const actions = (
    <>
      {isStreamed && live.page && !live.page.stale && !live.error && lagSeconds === 0 && (
        <Badge variant="dot" bd={0} bg="none">
          Live
        </Badge>
      )}
      <SearchShortcut />
      <DownloadButton
        label="Download the standings as CSV"
        fileName={`${round.board_id}-${round.round_id}.csv`}
        read={() => laurel.leaderboard(round.board_id, round.round_id).export({ segment })}
      />
    </>
  );

  return (
    <Panel title="Standings" actions={actions} flush>
      {lagSeconds !== 0 && lagSeconds !== undefined && (
        <StaleNotice>
          {lagSeconds === null
            ? "It is not known whether new scores reach these standings."
            : `Settlement is ${formatWait(lagSeconds)} behind, so newer scores are missing here.`}
        </StaleNotice>
      )}
      <SegmentPicker round={round} segment={chosen} choose={chooseSegment} />
      {isStreamed ? (
        <>
          <StreamedStandings board={board} live={live} />
          <StandingsPager {...{ offset, setOffset }} total={live.page?.total ?? 0} />
        </>
      ) : (
        <ReadStandings {...{ board, round, segment, offset, setOffset }} />
      )}
    </Panel>
  );
}
