import type { Health } from "@laurel/client";
import { CircleCheck, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatWait } from "../display/format.ts";
import { Panel } from "../display/panel.tsx";
import { RoundLink } from "../rounds/round-link.tsx";

type RoundName = Health["refilling"][number];
type Waiting = Health["rounds_waiting"][number];

const NAME_COLUMNS: Column<RoundName>[] = [
  { heading: "Board", cell: ({ board_id }) => board_id },
  { heading: "Round", cell: (round) => <RoundLink to={round} /> },
];

function describeWait({ closes_at, waited_seconds = 0 }: Waiting, asOf: string): string {
  return asOf < closes_at ? "In its grace" : formatWait(waited_seconds);
}

/** An empty list is good news only while no store that it depends on is `down`. */
function NoneOr({ down, title }: { down: string | false; title: string }): ReactNode {
  if (!down) return <Empty icon={CircleCheck} title={title} />;
  return <Empty icon={CircleHelp} title={`Unknown while ${down} is down`} />;
}

export function WorkInHand({ health }: { health: Health }): ReactNode {
  const { rounds_waiting, refilling, stores } = health;
  const mysql = stores.mysql === "down" && "MySQL";
  // No round can be closed without the log, so those that are due never join the list.
  const kafka = stores.kafka === "down" && "Kafka";
  const waitingColumns: Column<Waiting>[] = [
    ...NAME_COLUMNS,
    { heading: "Waiting for", kind: "number", cell: (round) => describeWait(round, health.as_of) },
  ];

  return (
    <>
      <Panel title="Rounds waiting to settle" flush>
        {rounds_waiting.length > 0 ? (
          <DataTable
            label="Rounds waiting to settle"
            columns={waitingColumns}
            rows={rounds_waiting}
          />
        ) : (
          <NoneOr down={mysql || kafka} title="No round is waiting" />
        )}
      </Panel>
      <Panel title="Shards being refilled" flush>
        {refilling.length > 0 ? (
          <DataTable
            label="Rounds with shards being refilled"
            columns={NAME_COLUMNS}
            rows={refilling}
          />
        ) : (
          <NoneOr down={mysql} title="No shard is being refilled" />
        )}
      </Panel>
    </>
  );
}
