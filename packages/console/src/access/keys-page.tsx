import type { Key, NewKey } from "@laurel/client";
import { Anchor, Badge, Button, Code, CopyButton, Stack, Switch, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime } from "../display/format.ts";
import { PageHeading } from "../display/page-heading.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { auditLogPath } from "../shell/paths.ts";
import { NewKeyButton } from "./new-key-button.tsx";
import { describeBoards, ROLES } from "./roles.ts";

function Secret({ made, onDone }: { made: NewKey; onDone: () => void }): ReactNode {
  const actions = (
    <>
      {/* Browsers give the clipboard only to pages on HTTPS or loopback. */}
      {isSecureContext && (
        <CopyButton value={made.secret}>
          {({ copied, copy }) => (
            <Button size="xs" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      )}
      <Button size="xs" variant="default" onClick={onDone}>
        Done
      </Button>
    </>
  );

  return (
    <Panel
      title="Your new key"
      description="Copy its secret now. Laurel keeps only a hash, and cannot show it again."
      actions={actions}
    >
      <Stack role="status" gap={4} style={{ overflowWrap: "anywhere" }}>
        <bdi>{made.name}</bdi>
        <Code fz="sm" p="xs">
          {made.secret}
        </Code>
      </Stack>
    </Panel>
  );
}

function Name({ key_id, name, role, boards }: Key): ReactNode {
  return (
    <>
      <Anchor component={Link} href={auditLogPath({ actor: key_id })} size="sm" fw={600}>
        <bdi>{name}</bdi>
      </Anchor>
      <Text size="xs" c="dimmed">
        {ROLES[role].label} · {describeBoards(boards)}
      </Text>
    </>
  );
}

function Status({ revoked_at, expires_at }: Key): ReactNode {
  const hasExpired = expires_at !== null && Date.parse(expires_at) <= Date.now();
  const ended = revoked_at ? "Revoked" : hasExpired && "Expired";
  const end = revoked_at ?? expires_at;

  return (
    <>
      <Badge color={ended ? "gray" : undefined} miw="max-content">
        {ended || "Works"}
      </Badge>
      {end && (
        <Text size="xs" c="dimmed">
          {!ended && "until "}
          {formatDateTime(end)}
        </Text>
      )}
    </>
  );
}

function RevokeButton({ target }: { target: Key }): ReactNode {
  const { laurel, key: own } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();

  async function revoke(): Promise<void> {
    await laurel.keys.revoke(target.key_id);
    void cache.invalidateQueries({ queryKey: ["keys"] });
  }

  return (
    <>
      <Button
        size="compact-xs"
        variant="default"
        aria-label={`Revoke ${target.name}`}
        onClick={dialog.open}
      >
        Revoke
      </Button>
      <Confirm
        title="Revoke this key?"
        confirmLabel="Revoke for good"
        danger
        action={revoke}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          <b>
            <bdi>{target.name}</bdi>
          </b>{" "}
          will stop working within 2 seconds, and its open streams will end.
          {target.key_id === own.key_id && " You are signed in with it, and will be signed out."}
        </Text>
      </Confirm>
    </>
  );
}

const COLUMNS: Column<Key>[] = [
  { heading: "Key", kind: "prose", cell: (key) => <Name {...key} /> },
  { heading: "Id", secondary: true, cell: ({ key_id }) => <Code>{key_id}</Code> },
  {
    heading: "Made",
    kind: "prose",
    secondary: true,
    cell: (key) => formatDateTime(key.created_at),
  },
  { heading: "Status", kind: "prose", cell: (key) => <Status {...key} /> },
  {
    heading: "Action",
    kind: "action",
    cell: (key) => !key.revoked_at && <RevokeButton target={key} />,
  },
];

export function KeysPage(): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  const [search, setSearch] = useSearchParams();
  const [made, setMade] = useState<NewKey>();
  const status = search.get("status") === "all" ? "all" : "unrevoked";

  function show(key: NewKey): void {
    setMade(key);
    void cache.invalidateQueries({ queryKey: ["keys"] });
  }

  const revokedSwitch = (
    <Switch
      label="Show revoked"
      checked={status === "all"}
      onChange={({ currentTarget }) => setSearch(currentTarget.checked ? { status: "all" } : {})}
    />
  );

  return (
    <Stack gap="lg">
      <PageHeading
        title="Keys"
        description="One for each game server, tool and person, so that the audit log can tell them apart."
        actions={<NewKeyButton onMade={show} />}
      />
      {made && <Secret made={made} onDone={() => setMade(undefined)} />}
      <Panel
        title="Managed keys"
        description="Keys in settings are not listed."
        actions={revokedSwitch}
        flush
      >
        <PagedTable
          label="Managed keys"
          queryKey={["keys", status]}
          read={(page) => laurel.keys.list({ ...page, status })}
          columns={COLUMNS}
          keyOf={({ key_id }) => key_id}
          empty={<Empty icon={KeyRound} title="No managed keys" />}
        />
      </Panel>
    </Stack>
  );
}
