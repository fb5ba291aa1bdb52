import type { Board, Round } from "@laurel/client";
import { NativeSelect, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";
import type { ReactNode } from "react";
import { BoardGrid } from "../boards/board-grid.tsx";
import { useBoards } from "../boards/queries.ts";
import { type Column, DataTable } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime, formatNumber, formatZonedTime, NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { useSearchChoice } from "../shell/use-search-parameter.ts";
import { REFRESH_MS } from "./queries.ts";
import { OpenRoundButton } from "./round-actions.tsx";
import { RoundLink } from "./round-link.tsx";
import { StatusBadge } from "./status-badge.tsx";

const STATUSES = [
  { value: "", label: "All that have started" },
  { value: "open", label: "Open" },
  { value: "closing", label: "Closing" },
  { value: "settled", label: "Settled" },
  { value: "scheduled", label: "Scheduled" },
];

const COLUMNS: Column<Round>[] = [
  { heading: "Round", cell: (round) => <RoundLink to={round} /> },
  { heading: "Status", cell: (round) => <StatusBadge round={round} /> },
  {
    heading: "Start",
    kind: "prose",
    secondary: true,
    cell: (round) => formatDateTime(round.starts_at),
  },
  {
    heading: "End",
    kind: "prose",
    secondary: true,
    cell: (round) => formatDateTime(round.ends_at),
  },
  { heading: "Players", kind: "number", cell: (round) => formatNumber(round.total) },
  {
    heading: "Revision",
    secondary: true,
    kind: "number",
    cell: (round) => round.revision || NOTHING,
  },
];

const COMING_COLUMNS: Column<Round>[] = [
  { heading: "Round", cell: (round) => <RoundLink to={round} /> },
  { heading: "Start", kind: "prose", cell: (round) => formatZonedTime(round.starts_at) },
  {
    heading: "End",
    kind: "prose",
    secondary: true,
    cell: (round) => formatZonedTime(round.ends_at),
  },
];

/** The seasons that a board feeds or, for a season, the board that feeds it. */
function RelatedBoards({ board }: { board: Board }): ReactNode {
  const related = (useBoards().data ?? []).filter(
    (other) =>
      other.source?.board_id === board.board_id || other.board_id === board.source?.board_id,
  );
  if (related.length === 0) return null;

  return (
    <>
      <Title order={2}>{board.source ? "Fed by" : "Seasons"}</Title>
      <BoardGrid boards={related} />
    </>
  );
}

/** Rounds that were scheduled by hand would otherwise be out of sight until they start. */
function ComingRounds({ board: { board_id } }: { board: Board }): ReactNode {
  const { laurel } = useSession();
  const { data } = useQuery({
    queryKey: ["rounds", board_id, "coming"],
    queryFn: async ({ signal }) => laurel.rounds.list(board_id, { status: "scheduled", signal }),
    refetchInterval: REFRESH_MS,
  });
  if (!data?.items.length) return null;

  return (
    <Panel title="Coming up" flush>
      <DataTable label="Coming up" columns={COMING_COLUMNS} rows={data.items.toReversed()} />
    </Panel>
  );
}

export function RoundsTab({ board }: { board: Board }): ReactNode {
  const { laurel } = useSession();
  const [chosen, choose] = useSearchChoice("status", [
    "",
    "open",
    "closing",
    "settled",
    "scheduled",
  ]);
  const status = chosen || undefined;

  const actions = (
    <>
      <NativeSelect
        size="xs"
        aria-label="Status"
        data={STATUSES}
        value={chosen}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      <OpenRoundButton board={board} />
    </>
  );

  return (
    <>
      {!status && !board.schedule && <ComingRounds board={board} />}
      <Panel title="Rounds" actions={actions} flush>
        <PagedTable
          label="Rounds"
          queryKey={["rounds", board.board_id, "list", status]}
          read={(page) => laurel.rounds.list(board.board_id, { ...page, status })}
          refreshMs={REFRESH_MS}
          columns={COLUMNS}
          keyOf={(round) => round.round_id}
          empty={<Empty icon={CalendarClock} title="No such rounds" />}
        />
      </Panel>
      <RelatedBoards board={board} />
    </>
  );
}
