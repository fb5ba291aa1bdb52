import type { AuditItem } from "@laurel/client";
import { Button, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "../display/data-table.tsx";
import { DownloadButton } from "../display/download-button.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime, formatScore } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import type { PlayerProps } from "./player-standing.tsx";

const EVENTS: Record<AuditItem["kind"], string> = {
  score: "Score posted",
  replace: "Score replaced",
  remove: "Score removed",
  hide: "Hidden",
  restore: "Restored",
  ban: "Banned",
  unban: "Ban lifted",
};

function detailsOf({ reason, attributes }: AuditItem): string {
  const pairs = Object.entries(attributes ?? {}).map(([name, value]) => `${name}: ${value}`);
  return reason ?? pairs.join(", ");
}

/** Everything that was accepted for a player in one round, for appeals. */
export function AuditButton({ board, round, userId }: PlayerProps): ReactNode {
  const { laurel } = useSession();
  const [opened, dialog] = useDisclosure();
  const { board_id, round_id } = round;
  const scope = { round_id, user_id: userId };

  const columns: Column<AuditItem>[] = [
    {
      heading: "Accepted",
      secondary: true,
      cell: ({ accepted_at }) => formatDateTime(accepted_at),
    },
    { heading: "Event", cell: ({ kind }) => EVENTS[kind] ?? kind },
    { heading: "Score", kind: "number", cell: ({ score }) => formatScore(score, board) },
    { heading: "Details", kind: "prose", cell: detailsOf },
  ];

  return (
    <>
      <Button size="xs" variant="default" onClick={dialog.open}>
        Audit
      </Button>
      <Modal title="Audit trail" size="xl" opened={opened} onClose={dialog.close}>
        <Group justify="space-between" mb="sm">
          <Text size="sm" c="dimmed" className="untrusted">
            Player <bdi>{userId}</bdi> in round {round_id}
          </Text>
          <DownloadButton
            label="Download the audit trail as CSV"
            fileName={`${board_id}-${round_id}-audit.csv`}
            read={() => laurel.reports.csv(board_id, "audit", scope)}
          />
        </Group>
        <PagedTable
          label="Audit trail"
          queryKey={["audit", board_id, scope]}
          read={(page) => laurel.reports.get(board_id, "audit", { ...page, ...scope })}
          refreshMs={REFRESH_MS}
          columns={columns}
          empty={<Empty icon={ScrollText} title="Nothing was accepted for this player" />}
        />
      </Modal>
    </>
  );
}
