import type { Segment } from "@laurel/client";
import { Autocomplete, Box, Button } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Tags } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Chart } from "../charts/chart.tsx";
import { type Column, DataTable } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatAverage, formatNumber, formatScore } from "../display/format.ts";
import { Loading } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { useSearchParameter } from "../shell/use-search-parameter.ts";
import { ReportPanel, type ReportProps } from "./report-panel.tsx";

const TYPING_PAUSE_MS = 400;
const LABEL_LENGTH = 16;

function nameOf({ value }: Segment): string {
  return value === null ? "(none)" : String(value);
}

function shorten(name: string): string {
  return name.length > LABEL_LENGTH ? `${name.slice(0, 8)}…${name.slice(-7)}` : name;
}

/** The API lists no attribute names, so those of the last podium serve as suggestions. */
function useAttributeNames(boardId: string): string[] | undefined {
  const { laurel } = useSession();

  async function read(): Promise<string[]> {
    const [round] = (await laurel.rounds.list(boardId, { status: "settled", limit: 1 })).items;
    if (!round) return [];

    const leaderboard = laurel.leaderboard(boardId, round.round_id);
    const leaders = (await leaderboard.top({ limit: 3 })).items;
    const pages = await Promise.all(leaders.map(({ user_id }) => leaderboard.user(user_id)));
    const names = pages.flatMap(({ entry }) => Object.keys(entry?.attributes ?? {}));
    return [...new Set(names)].sort();
  }

  const { data, isError } = useQuery({ queryKey: ["attributes", boardId], queryFn: read });
  return isError ? [] : data;
}

interface UnknownAttributeProps {
  name: string;
  known: string[];
  onPick: (name: string) => void;
}

function UnknownAttribute({ name, known, onPick }: UnknownAttributeProps): ReactNode {
  const offers = known.map((other) => (
    <Button key={other} size="compact-sm" variant="default" onClick={() => onPick(other)}>
      {other}
    </Button>
  ));

  return (
    <Empty icon={Tags} title={`No result in this range has "${name}"`} action={offers}>
      Letter case counts in an attribute's name.
    </Empty>
  );
}

function Segments({ board, scope, names }: ReportProps & { names: string[] }): ReactNode {
  const [linked, link] = useSearchParameter("attribute");
  const [typed, type] = useState(linked ?? names[0] ?? "");
  const [attribute] = useDebouncedValue(typed, TYPING_PAUSE_MS);

  function setTyped(name: string): void {
    type(name);
    link(name);
  }

  const columns: Column<Segment>[] = [
    {
      heading: "Value",
      cell: (row) => (
        <Box className="untrusted" maw="9rem" title={nameOf(row)}>
          {nameOf(row)}
        </Box>
      ),
    },
    { heading: "Players", kind: "number", cell: ({ players }) => formatNumber(players) },
    {
      heading: "Mean",
      kind: "number",
      cell: ({ mean }) => formatAverage(mean, board),
    },
    {
      heading: "Median",
      kind: "number",
      cell: ({ median }) => formatAverage(median, board),
    },
    { heading: "Best", kind: "number", cell: ({ best }) => formatScore(best, board) },
  ];

  return (
    <ReportPanel
      board={board}
      name="segments"
      options={{ ...scope, attribute }}
      drawn={{ limit: 8 }}
      title="Segments"
      description="Players by an attribute."
      controls={
        <Autocomplete
          size="xs"
          w={120}
          aria-label="Attribute"
          placeholder="Attribute"
          data={names}
          filter={({ options }) => options}
          value={typed}
          onChange={setTyped}
        />
      }
      instead={
        !attribute && (
          <Empty icon={Tags} title="Name an attribute">
            Any that your scores carry, such as city.
          </Empty>
        )
      }
    >
      {({ items }) =>
        items.every(({ value }) => value === null) ? (
          <UnknownAttribute name={attribute} known={names} onPick={setTyped} />
        ) : (
          <>
            <Chart
              label={`Players by ${attribute}`}
              type="bar"
              heading={null}
              sideways
              height={200}
              categories={items.map((row) => shorten(nameOf(row)))}
              series={[{ name: "Players", values: items.map(({ players }) => players) }]}
            />
            <Box mx="-md" mt="xs">
              <DataTable label="Segments" columns={columns} rows={items} />
            </Box>
          </>
        )
      }
    </ReportPanel>
  );
}

export function SegmentsReport(props: ReportProps): ReactNode {
  const names = useAttributeNames(props.board.board_id);
  if (names) return <Segments {...props} names={names} />;

  return (
    <Panel title="Segments" flush>
      <Loading />
    </Panel>
  );
}
