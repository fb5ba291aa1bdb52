import type { Board } from "@laurel/client";
import { Button, Stack, Text, TextInput } from "@mantine/core";
import { Plus, Search, SearchX, Trophy } from "lucide-react";
import { type ReactNode } from "react";
import { Link } from "wouter";
import { Empty } from "../display/empty.tsx";
import { formatNumber } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { useSession } from "../session/session.ts";
import { useSearchParameter } from "../shell/use-search-parameter.ts";
import { BoardGrid } from "./board-grid.tsx";
import { MAX_BOARDS, useBoards } from "./queries.ts";

function MatchingBoards({ boards, filter }: { boards: Board[]; filter: string }): ReactNode {
  const wanted = filter.trim().toLowerCase();
  const matching = boards.filter(({ board_id, title }) =>
    `${board_id} ${title}`.toLowerCase().includes(wanted),
  );

  if (boards.length === 0) {
    return (
      <Empty icon={Trophy} title="No boards yet">
        A board holds the rules of one leaderboard. Make one, then post scores to its rounds.
      </Empty>
    );
  }

  return (
    <>
      {matching.length > 0 ? (
        <BoardGrid boards={matching} />
      ) : (
        <Empty icon={SearchX} title="No board matches" />
      )}
      {boards.length === MAX_BOARDS && (
        <Text size="sm" c="dimmed">
          Only the first {formatNumber(MAX_BOARDS)} boards are listed. Open any other by its
          address.
        </Text>
      )}
    </>
  );
}

export function BoardsPage(): ReactNode {
  const { isAdmin } = useSession();
  const [typed, setFilter] = useSearchParameter("filter");
  const [, setPage] = useSearchParameter("boards-page");
  const filter = typed ?? "";
  const boards = useBoards();

  const actions = (
    <>
      <TextInput
        type="search"
        w={190}
        aria-label="Filter boards"
        placeholder="Filter boards"
        leftSection={<Search size={15} />}
        value={filter}
        onChange={(event) => {
          setFilter(event.currentTarget.value);
          setPage("");
        }}
      />
      {isAdmin && (
        <Button component={Link} href="/new-board" leftSection={<Plus size={16} />}>
          New board
        </Button>
      )}
    </>
  );

  return (
    <Stack gap="lg">
      <PageHeading
        title="Boards"
        description="Every leaderboard and season, with its latest round."
        actions={actions}
      />
      <Loaded query={boards}>{(all) => <MatchingBoards boards={all} filter={filter} />}</Loaded>
    </Stack>
  );
}
