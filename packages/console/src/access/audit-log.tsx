import type { AuditLogEntry, Board } from "@laurel/client";
import { describeDetail } from "@laurel/shared/display";
import { Anchor, Button, Code, Group, Spoiler, Stack, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { ScrollText } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime } from "../display/format.ts";
import { PageHeading } from "../display/page-heading.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { auditLogPath, type AuditFilter } from "../shell/paths.ts";

function FilterLink({ filter, children }: { filter: AuditFilter; children: string }): ReactNode {
  return (
    <Anchor component={Link} href={auditLogPath(filter)} size="sm">
      <bdi>{children}</bdi>
    </Anchor>
  );
}

function Who({ at, actor }: AuditLogEntry): ReactNode {
  return (
    <>
      <FilterLink filter={{ actor: actor.key_id }}>{actor.name}</FilterLink>
      <Text size="xs" c="dimmed">
        {formatDateTime(at)}
      </Text>
    </>
  );
}

function What({ action, board_id, detail }: AuditLogEntry): ReactNode {
  return (
    <>
      <Code>{action}</Code>{" "}
      {board_id === "*"
        ? "on all boards"
        : board_id && <FilterLink filter={{ board: board_id }}>{board_id}</FilterLink>}
      <Spoiler
        maxHeight={68}
        showLabel="More"
        hideLabel="Less"
        styles={{ control: { fontSize: "inherit" } }}
        fz="xs"
      >
        {describeDetail(detail).map((line) => (
          <Text key={line} size="xs" c="dimmed">
            <bdi>{line}</bdi>
          </Text>
        ))}
      </Spoiler>
    </>
  );
}

const COLUMNS: Column<AuditLogEntry>[] = [
  { heading: "Who and when", kind: "prose", cell: (entry) => <Who {...entry} /> },
  { heading: "What", kind: "prose", cell: (entry) => <What {...entry} /> },
];

function Changes({ board, actor }: AuditFilter): ReactNode {
  const { laurel } = useSession();

  return (
    <Panel title="Changes" description="Newest first." flush>
      <PagedTable
        label="Changes"
        queryKey={["audit-log", board, actor]}
        read={(page) => laurel.auditLog({ ...page, board_id: board, actor })}
        columns={COLUMNS}
        keyOf={({ entry_id }) => entry_id}
        empty={<Empty icon={ScrollText} title="No change matches" />}
      />
    </Panel>
  );
}

function Filters(filter: AuditFilter): ReactNode {
  const [, navigate] = useLocation();
  const [board, setBoard] = useInputState(filter.board ?? "");
  const [actor, setActor] = useInputState(filter.actor ?? "");

  function apply(event: FormEvent): void {
    event.preventDefault();
    navigate(auditLogPath({ board: board.trim(), actor: actor.trim() }));
  }

  return (
    <Group component="form" gap="xs" align="flex-end" onSubmit={apply}>
      <TextInput flex="1 1 9rem" label="Board id" value={board} onChange={setBoard} />
      <TextInput flex="1 1 9rem" label="Key's name or id" value={actor} onChange={setActor} />
      <Button type="submit" variant="default">
        Filter
      </Button>
    </Group>
  );
}

export function AuditLogPage(): ReactNode {
  // The router's own search hooks decode twice, which would change a name that holds a "%".
  const address = useSearch();
  const search = new URLSearchParams(address);
  const filter = {
    board: search.get("board") || undefined,
    actor: search.get("actor") || undefined,
  };

  return (
    <Stack gap="lg">
      <PageHeading
        title="Audit log"
        description="Who changed what. Scores and profiles are left out."
      />
      <Filters key={address} {...filter} />
      <Changes {...filter} />
    </Stack>
  );
}

export function ChangesTab({ board }: { board: Board }): ReactNode {
  return <Changes board={board.board_id} />;
}
