import type { HistoryItem, User, UserBan } from "@laurel/client";
import { Box, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { DownloadButton } from "../display/download-button.tsx";
import { formatNumber, formatZonedTime, NOTHING } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { RoundLink } from "../rounds/round-link.tsx";
import { useSession } from "../session/session.ts";
import { Player } from "./player.tsx";

type RoundName = User["hidden"][number];

const BAN_COLUMNS: Column<UserBan>[] = [
  {
    heading: "Board",
    kind: "prose",
    cell: ({ board_id }) => (board_id === "*" ? "Every board" : board_id),
  },
  { heading: "Reason", kind: "prose", cell: ({ reason }) => reason ?? NOTHING },
  {
    heading: "Banned",
    kind: "prose",
    cell: ({ banned_at, expires_at }) =>
      formatZonedTime(banned_at) + (expires_at ? `, until ${formatZonedTime(expires_at)}` : ""),
  },
];

function roundColumns(userId: string): Column<RoundName>[] {
  return [
    { heading: "Board", kind: "prose", cell: ({ board_id }) => board_id },
    { heading: "Round", cell: (round) => <RoundLink to={round} userId={userId} /> },
  ];
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <Title order={3} mb={6}>
        {title}
      </Title>
      <Box mx="-md">{children}</Box>
    </div>
  );
}

const NONE = (
  <Text size="sm" c="dimmed" px="md">
    None
  </Text>
);

function Known({ user }: { user: User }): ReactNode {
  const { laurel } = useSession();
  const { user_id, bans, hidden } = user;

  const resultColumns: Column<HistoryItem>[] = [
    ...roundColumns(user_id),
    {
      heading: "Rank",
      kind: "number",
      cell: ({ rank, total }) => `${formatNumber(rank)} of ${formatNumber(total)}`,
    },
  ];

  return (
    <Stack>
      <Player entry={user} />
      <Part title="Bans">
        {bans.length > 0 ? <DataTable label="Bans" columns={BAN_COLUMNS} rows={bans} /> : NONE}
      </Part>
      <Part title="Rounds where they are hidden">
        {hidden.length > 0 ? (
          <DataTable label="Hidden in" columns={roundColumns(user_id)} rows={hidden} />
        ) : (
          NONE
        )}
      </Part>
      <Part title="Settled results">
        <PagedTable
          label="Settled results"
          queryKey={["players", "history", user_id]}
          read={(page) => laurel.players.history(user_id, page)}
          columns={resultColumns}
          empty={NONE}
        />
      </Part>
    </Stack>
  );
}

export function PlayerDetails({ userId }: { userId: string }): ReactNode {
  const { laurel, isAdmin } = useSession();
  const query = useQuery({
    queryKey: ["players", "user", userId],
    queryFn: ({ signal }) => laurel.players.get(userId, { signal }),
  });

  // On a phone this lies above the list, far from the row that was picked.
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void panel.current?.scrollIntoView({ block: "nearest" }), [query.isPending]);

  const download = isAdmin && query.data && (
    <DownloadButton
      label="Export their data"
      fileName={`player-${userId}.jsonl`}
      read={() => laurel.players.export(userId)}
    >
      Export their data
    </DownloadButton>
  );

  return (
    <Box ref={panel} miw={0} className="first-if-stacked">
      <Panel title="Player" actions={download}>
        <Loaded query={query}>{(user) => <Known user={user} />}</Loaded>
      </Panel>
    </Box>
  );
}
