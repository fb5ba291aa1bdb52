import type { Ban, Board } from "@laurel/client";
import { isWithin } from "@laurel/shared/display";
import { Button, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MadeBy } from "../access/made-by.tsx";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatDateTime, NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { SearchField } from "../display/search-field.tsx";
import { PlayerId } from "../players/player.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { useSession } from "../session/session.ts";
import { useSearchParameter } from "../shell/use-search-parameter.ts";
import { BanButton } from "./ban-button.tsx";
import { findBan, describeReach } from "./bans.ts";
import { untilVisible } from "./until-visible.ts";

export function BansTab({ board: { board_id, source } }: { board: Board }): ReactNode {
  const { spansBoards, key } = useSession();
  const [prefix, setPrefix] = useSearchParameter("find");
  const seesSource = source && isWithin(key.boards, source.board_id);

  return (
    <Stack>
      <SearchField label="Start of a player id" value={prefix} onSearch={setPrefix} />
      <BansPanel
        boardId={board_id}
        title="Bans"
        description={
          source && !seesSource
            ? `Bans on ${source.board_id} hold here too, and this key may not see them.`
            : "A banned player's scores are kept, but hold no rank."
        }
        actions={<BanButton boardId={board_id} />}
        whenEmpty={source ? "This season has no ban of its own" : "Nobody is banned"}
      />
      {seesSource && (
        <BansPanel
          boardId={source.board_id}
          title={`Bans on ${source.board_id}`}
          description="These hold here too, since this season counts that board."
          whenEmpty="Nobody is banned there"
        />
      )}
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
  const [prefix] = useSearchParameter("find");

  function askToLift(userId: string): void {
    setLiftedId(userId);
    dialog.open();
  }

  async function lift(): Promise<void> {
    await laurel.moderation.unban(boardId, liftedId);
    await untilVisible(async () => !(await findBan(laurel, boardId, liftedId)));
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
      kind: "action",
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
        queryKey={["bans", boardId, prefix]}
        read={(page) => laurel.moderation.bans(boardId, { ...page, prefix: prefix ?? undefined })}
        refreshMs={REFRESH_MS}
        columns={columns}
        keyOf={({ user_id }) => user_id}
        empty={
          <Empty icon={ShieldCheck} title={prefix ? "No ban here matches the search" : whenEmpty} />
        }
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
