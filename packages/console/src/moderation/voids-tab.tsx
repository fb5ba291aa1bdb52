import type { Board, Void } from "@laurel/client";
import { Stack, Text } from "@mantine/core";
import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { MadeBy } from "../access/made-by.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import { VoidButton } from "./void-button.tsx";
import { describeCounts, describeNarrowing, describeSkipped } from "./void-text.ts";

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      <bdi>{children}</bdi>
    </Text>
  );
}

function Result({ voided }: { voided: Void }): ReactNode {
  if (voided.status === "pending") return "In progress";
  if (voided.status === "failed") return "Failed";

  return (
    <Stack gap={0}>
      {describeCounts(voided)}
      {voided.skipped_rounds.length > 0 && <Note>{describeSkipped(voided)}</Note>}
    </Stack>
  );
}

const COLUMNS: Column<Void>[] = [
  {
    heading: "Reason",
    kind: "prose",
    cell: ({ id, reason, actor }) => (
      <Stack gap={0}>
        <bdi>{reason}</bdi>
        <Note>
          {id}
          <MadeBy actor={actor} />
        </Note>
      </Stack>
    ),
  },
  {
    heading: "Scores that finished",
    kind: "prose",
    cell: (voided) => (
      <Stack gap={0}>
        {formatDateTime(voided.from)} to {formatDateTime(voided.to)}
        <Note>{describeNarrowing(voided)}</Note>
      </Stack>
    ),
  },
  { heading: "Took", kind: "prose", cell: (voided) => <Result voided={voided} /> },
];

export function VoidsTab({ board: { board_id, source } }: { board: Board }): ReactNode {
  const { laurel } = useSession();
  const description = source
    ? `Its results come from ${source.board_id}. Void scores there, and this board follows.`
    : "A void takes scores back as if they had never been sent.";

  return (
    <Panel
      title="Voids"
      description={description}
      actions={!source && <VoidButton boardId={board_id} />}
      flush
    >
      <PagedTable
        label="Voids"
        queryKey={["voids", board_id]}
        read={(page) => laurel.moderation.voids(board_id, page)}
        refreshMs={REFRESH_MS}
        columns={COLUMNS}
        keyOf={({ id }) => id}
        empty={<Empty icon={Undo2} title="No scores have been voided" />}
      />
    </Panel>
  );
}
