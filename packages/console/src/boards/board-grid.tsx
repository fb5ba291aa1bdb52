import type { Board } from "@laurel/client";
import { SimpleGrid } from "@mantine/core";
import { type ReactNode } from "react";
import { Pager } from "../display/paged-table.tsx";
import { usePageOffset } from "../shell/use-search-parameter.ts";
import { BoardCard } from "./board-card.tsx";

/** Each card reads its own leaders, so only a page of them is shown. */
const PAGE_SIZE = 12;

export function BoardGrid({ boards }: { boards: Board[] }): ReactNode {
  const [asked, setStart] = usePageOffset("boards-page", PAGE_SIZE);
  const start = asked < boards.length ? asked : 0;
  const end = start + PAGE_SIZE;

  return (
    <div>
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }}>
        {boards.slice(start, end).map((board) => (
          <BoardCard key={board.board_id} board={board} />
        ))}
      </SimpleGrid>
      <Pager
        onPrevious={start > 0 ? () => setStart(start - PAGE_SIZE) : undefined}
        onNext={end < boards.length ? () => setStart(end) : undefined}
      />
    </div>
  );
}
