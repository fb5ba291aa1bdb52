import { type Board, LaurelError, type SavedBoard } from "@laurel/client";
import { Button, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { type BoardFields, changedRules, clashingRules, fieldsOf } from "./board-fields.ts";
import { BoardForm } from "./board-form.tsx";

function DeleteBoard({ board }: { board: Board }): ReactNode {
  const { board_id: boardId } = board;
  const { laurel } = useSession();
  const cache = useQueryClient();
  const [, navigate] = useLocation();
  const [opened, dialog] = useDisclosure();
  const [typedId, setTypedId] = useState("");

  async function deleteBoard(): Promise<void> {
    await laurel.boards.delete(boardId);
    cache.removeQueries();
    navigate("/");
  }

  return (
    <Panel
      title="Delete this board"
      description={
        board.protected
          ? "It is protected. Turn that off under Safeguards first."
          : "Its rounds, scores and history go with it."
      }
    >
      <Button variant="light" color="red" disabled={board.protected} onClick={dialog.open}>
        Delete board
      </Button>
      <Confirm
        title="Delete this board?"
        confirmLabel="Delete for good"
        danger
        ready={typedId === boardId}
        action={deleteBoard}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          Every round and score of <b>{boardId}</b> will be deleted. This cannot be undone.
        </Text>
        <TextInput
          label="Type the board's id to confirm"
          data-autofocus
          autoComplete="off"
          value={typedId}
          onChange={(event) => setTypedId(event.currentTarget.value)}
        />
      </Confirm>
    </Panel>
  );
}

export function SettingsTab({ board }: { board: Board }): ReactNode {
  const { laurel, isAdmin } = useSession();
  const cache = useQueryClient();

  /** Someone else's change of other rules is kept. Their change of the same rule refuses this one. */
  async function save(fields: BoardFields, before: BoardFields): Promise<SavedBoard> {
    const { board: stored, etag } = await laurel.boards.getTagged(board.board_id);
    cache.setQueryData(["board", board.board_id], stored);

    const clashing = clashingRules(before, fields, fieldsOf(stored));
    if (clashing.length > 0) {
      const names = clashing.join(", ").replaceAll("_", " ");
      throw new LaurelError("changed", `Someone else has changed its ${names} since you began.`);
    }
    return laurel.boards.patch(board.board_id, changedRules(before, fields), { ifMatch: etag });
  }

  return (
    <>
      <BoardForm board={board} save={save} />
      {isAdmin && <DeleteBoard board={board} />}
    </>
  );
}
