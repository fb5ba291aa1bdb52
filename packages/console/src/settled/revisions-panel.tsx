import type { Revision, Round } from "@laurel/client";
import { describeCause, describeEffects, otherCauses } from "@laurel/shared/display";
import { Button, Code, CopyButton, Stack, Text } from "@mantine/core";
import { History } from "lucide-react";
import type { ReactNode } from "react";
import { MadeBy } from "../access/made-by.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatMoment, formatNumber } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { resultsKey } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";

function Causes(revision: Revision): ReactNode {
  const lines = [
    ...revision.corrections.map((each) => ({ ...each, what: describeEffects(each) })),
    ...otherCauses(revision).map((each) => ({
      reason: each.reason,
      what: describeCause(each),
      actor: undefined,
    })),
  ];
  if (lines.length === 0)
    return revision.revision === 1 ? "First result" : "Late or changed results";

  return (
    <Stack gap={6}>
      {lines.map(({ reason, what, actor }, index) => (
        <div key={index}>
          <bdi>{reason ?? what}</bdi>
          {reason !== null && (
            <Text size="xs" c="dimmed">
              <bdi>{what}</bdi>
              <MadeBy actor={actor} />
            </Text>
          )}
        </div>
      ))}
    </Stack>
  );
}

function Settled({ settled_at, approved_by }: Revision): ReactNode {
  return (
    <>
      {formatMoment(settled_at)}
      {approved_by && (
        <Text size="xs" c="dimmed" style={{ whiteSpace: "normal", overflowWrap: "anywhere" }}>
          Approved by <bdi title={approved_by.key_id}>{approved_by.name}</bdi>
        </Text>
      )}
    </>
  );
}

const COLUMNS: Column<Revision>[] = [
  { heading: "Revision", cell: ({ revision }) => <b>{revision}</b> },
  { heading: "Why", kind: "prose", cell: (revision) => <Causes {...revision} /> },
  { heading: "Settled", cell: (revision) => <Settled {...revision} /> },
  {
    heading: "Digest",
    secondary: true,
    cell: ({ digest }) => <Code title={digest}>{digest.slice(0, 8)}</Code>,
  },
  { heading: "Players", secondary: true, kind: "number", cell: ({ total }) => formatNumber(total) },
];

export function RevisionsPanel({ round }: { round: Round }): ReactNode {
  const { laurel } = useSession();

  return (
    <Panel title="Revisions" description="A settled result changes only by a new revision." flush>
      <PagedTable
        label="Revisions"
        queryKey={resultsKey(round, "revisions")}
        read={(page) => laurel.rounds.revisions(round.board_id, round.round_id, page)}
        columns={COLUMNS}
        keyOf={({ revision }) => revision}
        empty={<Empty icon={History} title="No revisions" />}
      />
    </Panel>
  );
}

export function DigestPanel({ digest }: { digest: string }): ReactNode {
  const copyButton = (
    <CopyButton value={digest}>
      {({ copied, copy }) => (
        <Button size="xs" variant="default" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </Button>
      )}
    </CopyButton>
  );

  // Browsers give the clipboard only to pages on HTTPS or loopback.
  return (
    <Panel
      title="Digest"
      description="The SHA-256 of these standings."
      actions={isSecureContext && copyButton}
    >
      <Text size="xs" ff="monospace" style={{ overflowWrap: "anywhere" }}>
        {digest}
      </Text>
    </Panel>
  );
}
