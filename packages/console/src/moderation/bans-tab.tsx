import type { Ban, Board } from "@laurel/client";
import { Button, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MadeBy } from "../access/made-by.tsx";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime, formatZonedTime, NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { PlayerId } from "../players/player.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import { BanButton } from "./ban-button.tsx";

function describeReach({ since, expires_at }: Ban): string {
  const limits = [
    since && `from ${formatZonedTime(since)}`,
    expires_at && `until ${formatZonedTime(expires_at)}`,
  ];
  return limits.filter(Boolean).join(", ") || "until lifted";
}

export function BansTab({ board: { board_id } }: { board: Board }): ReactNode {
  const { spansBoards } = useSession();

  return (
    <Stack>
      <BansPanel
        boardId={board_id}
        title="Bans"
        description="A banned player's scores are kept, but hold no rank."
        actions={<BanButton boardId={board_id} />}
        whenEmpty="Nobody is banned"
      />
      {spansBoards && (
        <BansPanel
          boardId="*"
          title="Bans on all boards"
          description="These hold here too, apart from this board's own."
          whenEmpty="No ban covers all boards"
        />
      )}
    </Stack>
  );
}

interface BansPanelProps {
  boardId: string;
  title: string;
  description: string;
  actions?: ReactNode;
  whenEmpty: string;
}

function BansPanel({ boardId, whenEmpty, ...heading }: BansPanelProps): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();
  const [liftedId, setLiftedId] = useState("");

  function askToLift(userId: string): void {
    setLiftedId(userId);
    dialog.open();
  }

  async function lift(): Promise<void> {
    await laurel.moderation.unban(boardId, liftedId);
    void cache.invalidateQueries({ queryKey: ["bans", boardId] });
  }

  const columns: Column<Ban>[] = [
    { heading: "Player", cell: ({ user_id }) => <PlayerId userId={user_id} /> },
    { heading: "Reason", kind: "prose", cell: ({ reason }) => reason ?? NOTHING },
    {
      heading: "Banned",
      kind: "prose",
      secondary: true,
      cell: ({ banned_at, actor }) => (
        <>
          {formatDateTime(banned_at)}
          <MadeBy actor={actor} />
        </>
      ),
    },
    { heading: "Holds", kind: "prose", cell: describeReach },
    {
      heading: "Action",
      kind: "number",
      cell: ({ user_id }) => (
        <Button
          size="compact-xs"
          variant="default"
          aria-label={`Lift the ban on ${user_id}`}
          onClick={() => askToLift(user_id)}
        >
          Lift
        </Button>
      ),
    },
  ];

  return (
    <Panel {...heading} flush>
      <PagedTable
        label={heading.title}
        queryKey={["bans", boardId]}
        read={(page) => laurel.moderation.bans(boardId, page)}
        refreshMs={REFRESH_MS}
        columns={columns}
        keyOf={({ user_id }) => user_id}
        empty={<Empty icon={ShieldCheck} title={whenEmpty} />}
      />
      <Confirm
        title="Lift this ban?"
        confirmLabel="Lift ban"
        action={lift}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          The scores of{" "}
          <b>
            <bdi>{liftedId}</bdi>
          </b>{" "}
          will count again in every round that has not settled, and in those that the ban reached
          back to.
        </Text>
      </Confirm>
    </Panel>
  );
}
