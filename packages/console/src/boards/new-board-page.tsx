import { isLaurelError, type Laurel, LaurelError, type SavedBoard } from "@laurel/client";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { PageHeading } from "../display/page-heading.tsx";
import { useSession } from "../session/session.ts";
import { boardPath } from "../shell/paths.ts";
import { type BoardFields, rulesOf } from "./board-fields.ts";
import { BoardForm } from "./board-form.tsx";

/** A PUT would replace the rules of a board that already has this id, so look first. */
async function createBoard(laurel: Laurel, fields: BoardFields): Promise<SavedBoard> {
  const boardId = fields.board_id.trim();

  try {
    await laurel.boards.get(boardId);
  } catch (error) {
    if (!isLaurelError(error, "board_not_found")) throw error;
    return laurel.boards.put(boardId, rulesOf(fields));
  }

  throw new LaurelError("conflict", `There is already a board named ${boardId}.`, {
    errors: [{ path: "board_id", message: "Choose an id that is not in use" }],
  });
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
