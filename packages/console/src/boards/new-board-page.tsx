import { type Laurel, type SavedBoard } from "@laurel/client";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { PageHeading } from "../display/page-heading.tsx";
import { refuseTaken } from "../session/refuse-taken.ts";
import { useSession } from "../session/session.ts";
import { boardPath } from "../shell/paths.ts";
import { type BoardFields, rulesOf } from "./board-fields.ts";
import { BoardForm } from "./board-form.tsx";

async function createBoard(laurel: Laurel, fields: BoardFields): Promise<SavedBoard> {
  const boardId = fields.board_id.trim();
  const message = `There is already a board named ${boardId}.`;

  await refuseTaken(laurel.boards.get(boardId), message, "board_id");
  return laurel.boards.put(boardId, rulesOf(fields));
}

export function NewBoardPage(): ReactNode {
  const { laurel } = useSession();
  const [, navigate] = useLocation();

  return (
    <Stack gap="lg">
      <PageHeading title="New board" description="An id is all that it needs." />
      <BoardForm
        save={(fields) => createBoard(laurel, fields)}
        onSaved={(board) => navigate(boardPath(board.board_id))}
      />
    </Stack>
  );
}
